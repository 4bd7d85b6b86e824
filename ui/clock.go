package ui

import (
	"time"
)

// Ages turn over together on this beat, so that a long list wakes the program
// no more often than a short one.
const ageBeat = 30 * time.Second

// A clock is one frame's time. It notes when something drawn will go stale,
// and nothing wakes the program before then.
type clock struct{ now, stale time.Time }

func (c *clock) wakeAt(t time.Time) {
	if !t.IsZero() && (c.stale.IsZero() || t.Before(c.stale)) {
		c.stale = t
	}
}

func (c *clock) age(since time.Time) string {
	if since.IsZero() {
		return ""
	}
	age, unit := max(c.now.Sub(since), 0), time.Minute
	if age >= 24*time.Hour {
		unit = 24 * time.Hour
	} else if age >= time.Hour {
		unit = time.Hour
	}
	c.wakeAt(c.now.Add(unit - age%unit).Truncate(ageBeat).Add(ageBeat))
	if age < time.Minute {
		return tr("now")
	}
	return units(int64(age/unit), unit)
}

// ageWidth is the width of a column of ages.
func ageWidth() int { return max(plain(tr("now")).width(), plain(units(23, time.Hour)).width()) }

func (c *clock) countdown(until time.Time) string {
	left, unit := until.Sub(c.now), time.Second
	if left <= 0 {
		return tr("due")
	}
	if left > 2*time.Minute {
		unit = time.Minute
	}
	c.wakeAt(c.now.Add(left % unit).Truncate(time.Second).Add(time.Second))
	return tr("in %s", units(int64((left+unit-1)/unit), unit))
}

// left is how long a level still lasts. It counts no seconds, since it may show all day.
func (c *clock) left(until time.Time) string {
	if until.IsZero() {
		return ""
	}
	left, unit := until.Sub(c.now), time.Minute
	if left <= 0 {
		return tr("level|ends")
	} else if left > 10*time.Hour {
		unit = time.Hour
	}
	n := int64((left + unit - 1) / unit)
	c.wakeAt(until.Add(-time.Duration(n-1) * unit))
	switch {
	case unit == time.Hour || n < 60:
		return units(n, unit)
	case n%60 == 0:
		return units(n/60, time.Hour)
	}
	return tr("%dh%02dm", n/60, n%60)
}

// stamp is a time of day, or a date once the day is over.
func (c *clock) stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	t = t.In(c.now.Location())
	year, month, day := c.now.Date()
	if t.Before(time.Date(year, month, day, 0, 0, 0, 0, t.Location())) {
		return t.Format("01-02")
	}
	c.wakeAt(time.Date(year, month, day+1, 0, 0, 0, 0, t.Location()))
	return t.Format("15:04")
}

func (c *clock) date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(c.now.Location()).Format(time.DateTime)
}
