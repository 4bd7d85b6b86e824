package ui

import "time"

// A key answers only if it stands alone for this long before and after.
const (
	quietBefore = 400 * time.Millisecond
	quietAfter  = 200 * time.Millisecond
)

// After nothing but moves the wait before is shorter. The wait after is then
// quietBefore, so that "know" answers nothing at any steady pace.
const quietAfterMove = 250 * time.Millisecond

// After a stall, keys that were typed in time get this long to be read.
const catchUp = 50 * time.Millisecond

// care is how much a key can do, and so how sure we must be that it was meant.
type care int

const (
	// free keys, such as the arrows, are no part of typing and always count.
	free care = iota
	// deliberate keys count unless they come in the middle of stray typing.
	deliberate
	// final keys are deliberate, and nothing may follow them for quietAfter.
	final
	// alone keys answer or confirm.
	alone
	// stray keys mean nothing here: someone is typing into the wrong pane.
	stray
)

type ruling int

const (
	ignored ruling = iota
	counted
	held
)

// A guard tells a meant key from typing that was meant for another pane. It
// has no clock of its own.
type guard struct {
	lastKey, lastChange time.Time
	// lastStir is when the waiting requests last changed, whichever of them shows.
	lastStir time.Time
	// typing lasts from an ignored key to the next pause.
	typing bool
	// moving says that every key since the last pause has moved the selection.
	moving bool
	// due is when the held key counts. It is zero when none is held.
	due      time.Time
	holding  care
	caughtUp bool
}

// press rules on a key or a paste. It always ends the hold on an earlier key.
func (g *guard) press(now time.Time, c care) ruling {
	paused := g.paused(now)
	moved := !paused && g.moving && now.Sub(g.lastKey) >= quietAfterMove
	g.typing = g.typing && !paused || !g.due.IsZero() || c == stray
	g.lastKey, g.due, g.moving = now, time.Time{}, false
	switch {
	case c == free:
		g.typing = false
		return counted
	case g.typing:
		return ignored
	case c == deliberate:
		return counted
	case c == alone && (!paused && !moved || now.Sub(g.lastChange) < quietBefore):
		g.typing = true
		return ignored
	}
	g.due, g.holding, g.caughtUp = now.Add(quietAfter), c, false
	if moved && c == alone {
		g.due = now.Add(quietBefore)
	}
	return held
}

// move is press for a key that moves the selection.
func (g *guard) move(now time.Time, c care) ruling {
	moving := g.moving || g.paused(now)
	r := g.press(now, c)
	g.moving = moving && r == counted
	return r
}

func (g *guard) paused(now time.Time) bool { return now.Sub(g.lastKey) >= quietBefore }

// stirred reports whether the requests have changed too recently for a person to have noticed.
func (g *guard) stirred(now time.Time) bool { return now.Sub(g.lastStir) < quietBefore }

// holds reports whether a key of that care has yet to count.
func (g *guard) holds(c care) bool { return !g.due.IsZero() && g.holding == c }

// change notes that another request is shown, and reports whether that cost a held key.
func (g *guard) change(now time.Time) (dropped bool) {
	if !g.moving || !now.Equal(g.lastKey) || g.stirred(now) { // What a move itself brings to the screen is no surprise.
		g.lastChange = now
	}
	if dropped = g.holds(alone); dropped {
		g.due = time.Time{}
	}
	return dropped
}

// release reports, once, that the held key has stood alone.
func (g *guard) release(now time.Time) bool {
	if g.due.IsZero() || now.Before(g.due) {
		return false
	}
	if now.Sub(g.due) > catchUp && !g.caughtUp {
		g.due, g.caughtUp = now.Add(catchUp), true
		return false
	}
	g.due = time.Time{}
	return true
}
