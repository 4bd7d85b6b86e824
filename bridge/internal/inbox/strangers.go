package inbox

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
)

// mostStrangers is how many things from strangers are listed among the deliveries
// in a minute. A few show why someone is ignored, and a flood must not reach the disk.
const mostStrangers = 10

type tally struct {
	since time.Time
	count int
}

// strangers has the present minute's tally under the empty key.
var strangers change.Memory[string, tally]

// Allowed reports whether the sender of something may answer and give tasks.
func Allowed(tx *change.Tx, in state.Inbound) bool {
	return !in.Anonymous && slices.Contains(tx.Settings.AllowedUsers, in.User)
}

func (in incoming) allowed() bool { return Allowed(in.tx, in.Inbound) }

// oneStrangerTooMany counts something from a stranger, and reports whether it is past the minute's limit.
func (in incoming) oneStrangerTooMany() bool {
	if _, isCode := in.pairCode(); in.allowed() || in.Kind == state.Noticed || in.Kind == state.Gateway || isCode && Pairing(in.tx) {
		return false
	}
	seen := strangers.Get(in.tx, "")
	if in.tx.Now.Sub(seen.since) >= time.Minute {
		seen = tally{since: in.tx.Now}
	}
	if seen.count++; seen.count > mostStrangers {
		return true
	}
	strangers.Put(in.tx, "", seen)
	return false
}
