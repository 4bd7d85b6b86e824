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

// pace remembers the last calls to one chat.
type pace struct {
	group bool
	calls []time.Time
	// clear is when the calls so far have each had their second.
	clear time.Time
}

func (p *pace) count(now time.Time) {
	p.calls = append(p.calls[max(0, len(p.calls)-perMinute+1):], now)
	p.clear = later(p.clear, now).Add(gap)
}

// next is the earliest time for a message of a class.
func (p *pace) next(class state.Class) time.Time {
	at := p.clear
	if class == state.ClassCard {
		// A card may borrow one second, so that no other message delays it.
		at = at.Add(-gap)
	}
	if spent := len(p.calls) - share(class); p.group && spent >= 0 {
		at = later(at, p.calls[spent].Add(window))
	}
	return at
}

// share is how many of a group's calls in a minute may be spent before a class
// must wait. The rest is kept for the classes above it.
func share(class state.Class) int {
	switch class {
	case state.ClassCard:
		return perMinute
	case state.ClassProgress:
		return 8
	default:
		return 16
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
