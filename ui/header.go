package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// header is the tabs and the level. What waits is loud on every tab, and a level
// that is on always shows: the tabs are shortened to make room for it.
func (m *model) header(c *clock) line {
	levels := levelLabels(m.status.Auto, c)
	needed := 0
	if anyLevelOn(m.status.Auto) {
		needed = levels[1].width() + 2
	}
	// Today's spend is worth shorter tabs too, where even the shortest leave room for it.
	spent := dollars(m.status.SpentToday)
	if shortest, _ := m.tabLine(min(43, m.width)); spent != "" && len(levels) > 0 && shortest.width()+levels[1].width()+len(spent)+4 <= m.width {
		needed = levels[1].width() + len(spent) + 4
	}
	var left line
	var zones []zone
	for _, width := range []int{m.width, 71, 59, 55, 43, 39, 0} {
		if left, zones = m.tabLine(min(width, m.width)); needed == 0 && m.focus != m.rules || left.width()+needed <= m.width {
			break
		}
	}
	m.zones = append(m.zones, zones...)

	var tasks, muted string
	if m.status.Tasks > 0 {
		tasks = tr("%d tasks held", m.status.Tasks)
	}
	if m.status.Muted {
		muted = tr("reports muted")
	}
	var right line
	fits := func(l line) bool { return left.width()+l.width()+2 <= m.width }
	// The level's label gives way to the spend, as long as it still says when the level ends.
	if i := slices.IndexFunc(levels, func(l line) bool { return fits(join(plain(spent), gap(2), l)) }); spent != "" && (i == 1 || i == 2 && m.status.Auto.Until.IsZero()) {
		levels = levels[i:]
	}
	if i := slices.IndexFunc(levels, fits); i >= 0 {
		right = levels[i]
		m.zones = append(m.zones, zone{area: image.Rect(m.width-1-right.width(), 0, m.width, 1), click: func(int) { m.showRules("") }})
	}
	if spent != "" {
		labels := []line{join(faint(tr("today")+" "), plain(spent), gap(2), right), join(plain(spent), gap(2), right)}
		if i := slices.IndexFunc(labels, fits); i >= 0 {
			right = labels[i]
		}
	}
	if notes := faint(dotted(tasks, muted)); notes.width() > 0 {
		if both := join(notes, gap(2), right); right != nil && fits(both) {
			right = both
		} else if needed == 0 && fits(notes) {
			right = notes
		}
	}
	return spread(left, join(right, gap(1)), m.width)
}

// tabs are the panes, and the rules while they show.
func (m *model) tabs() []pane {
	if m.focus == m.rules {
		return append(slices.Clone(m.panes), m.rules)
	}
	return m.panes
}

// tabLine is the tabs as they look in a header of this width.
func (m *model) tabLine(width int) (l line, zones []zone) {
	if width >= 56 {
		l = say(theme.Strong, " KiroHook ")
	}
	for i, p := range m.tabs() {
		name, role := p.scope().title(), theme.Faint
		// Chinese names are short enough to stay whole for longer.
		if p != m.focus && (width < 40 || width < 44 && plain(name).width() > 6) {
			name = string([]rune(name)[:1])
		}
		if width >= 72 && p != m.rules {
			name = fmt.Sprint(i+1, " ", name)
		}
		if p == m.focus {
			role = theme.AccentBadge
		}
		n := len(m.status.Pending)
		if p == m.waiting && n > 0 {
			format := "%s %d"
			if width >= 60 {
				format = "%s (%d)"
			}
			name, role = fmt.Sprintf(format, name, n), theme.WarningBadge
			if m.waiting.high > 0 {
				role = theme.DangerBadge
			}
		} else if width == 0 && p != m.focus {
			continue
		}
		x := l.width()
		l = join(l, say(role, " "+name+" "))
		zones = append(zones, zone{area: image.Rect(x, 0, l.width(), 1), click: func(int) { m.show(p) }})
	}
	return l, zones
}

func anyLevelOn(auto state.Auto) bool {
	on := func(s state.Switch) bool { return s.Level != "" && s.Level != state.LevelOff }
	return on(state.Switch{Level: auto.Level}) || auto.Level != "" && slices.ContainsFunc(auto.Projects, on)
}

// levelLabels are three ways to show the level, the longest first. An older bridge has none.
func levelLabels(auto state.Auto, c *clock) []line {
	if auto.Level == "" {
		return nil
	}
	timed := func(level state.Level, until time.Time) line {
		return join(say(levelRole(level), string(level)), faint(strings.TrimSuffix(" "+c.left(until), " ")))
	}
	lead := faint(tr("auto") + " ")
	if auto.Level != state.LevelOff {
		lead = say(levelRole(auto.Level), theme.Again+" "+tr("auto")+" ")
	}
	main := join(lead, timed(auto.Level, auto.Until))
	others := slices.DeleteFunc(slices.Clone(auto.Projects), func(s state.Switch) bool { return s.Level == auto.Level && s.Until.Equal(auto.Until) })
	var named, counted line
	for _, s := range others {
		named = join(named, faint(" · "), plain(state.Project(s.Project)+" "), timed(s.Level, s.Until))
		counted = say(theme.Accent, fmt.Sprint(" +", len(others)))
	}
	middle := join(main, counted)
	if auto.Level == state.LevelOff && len(others) == 1 {
		middle = join(main, named) // A count would leave "off" to speak for the one project that is on.
	}
	return []line{join(main, named), middle, join(say(levelRole(auto.Level), string(auto.Level)), counted)}
}

func levelRole(level state.Level) theme.Role {
	switch level {
	case state.LevelWork:
		return theme.Good
	case state.LevelRead:
		return theme.Accent
	}
	return theme.Faint
}
