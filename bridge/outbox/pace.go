package outbox

import (
	"time"

	"kirohook/bridge/state"
)

// Telegram allows a chat about one message a second, with short bursts, and a
// group 20 a minute. Edits count.
const (
	gap       = time.Second
	perMinute = 20
	// window is a little over Telegram's minute, since our clock starts before the call arrives.
	window = 61 * time.Second
)

// kept is how many of a group's calls in a minute no other class may take.
var kept = [...]int{state.ClassCard: 4, state.ClassOutcome: 1, state.ClassReport: 2}

// ceiling is how many calls of any class a group's minute may hold before one of this class must wait.
func ceiling(class state.Class) int {
	switch class {
	case state.ClassEdit:
		return 13
	case state.ClassProgress:
		return 8
	default:
		return perMinute
	}
}

type call struct {
	at    time.Time
	class state.Class
}

// pace remembers the last calls to one chat.
type pace struct {
	group bool
	calls []call
	// clear is when the calls so far have each had their second.
	clear time.Time
}

func (p *pace) count(now time.Time, class state.Class) {
	p.calls = append(p.calls[max(0, len(p.calls)-perMinute+1):], call{now, class})
	p.clear = later(p.clear, now).Add(gap)
}

// next is the earliest time for a message of a class.
func (p *pace) next(class state.Class) time.Time {
	at := p.clear
	if class == state.ClassCard {
		// A card may borrow one second, so that no other message delays it.
		at = at.Add(-gap)
	}
	for calls := p.calls; p.group && !hasRoom(calls, class); calls = calls[1:] {
		at = later(at, calls[0].at.Add(window))
	}
	return at
}

// hasRoom reports whether a minute with some calls can take one more of a class.
func hasRoom(calls []call, class state.Class) bool {
	owed := kept
	for _, c := range calls {
		if int(c.class) < len(owed) {
			owed[c.class]--
		}
	}
	taken := len(calls)
	for other, count := range owed {
		if state.Class(other) != class {
			taken += max(count, 0)
		}
	}
	return taken < perMinute && len(calls) < ceiling(class)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
