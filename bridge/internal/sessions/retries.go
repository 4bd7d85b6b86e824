package sessions

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// longRetry is how long retries must hold a turn up to be worth the person's attention.
const longRetry = 5 * time.Minute

// Limited is the fact that a model's provider holds up the work of a root session for long.
type Limited struct {
	Root    store.Session
	Problem string
	// Until is the time of the next try, or zero if OpenCode does not say.
	Until time.Time
}

// retryingSince has the first of each session's failed tries in a row.
var retryingSince change.Memory[string, time.Time]

// Retrying records that a turn waits to try its model again at a time, which is zero if unknown.
func Retrying(tx *change.Tx, s store.Session, problem string, at time.Time) {
	s.RetryAt = at
	s = Running(tx, s, state.Retrying, problem)
	since, known := retryingSince.All(tx)[s.ID]
	if !known {
		since = tx.Now
		retryingSince.Put(tx, s.ID, since)
	}
	// Subagents share their parent's provider, and one message speaks for all.
	if root := Root(tx, s); root.Limited == "" && max(at.Sub(since), tx.Now.Sub(since)) >= longRetry {
		root.Limited = s.ID
		tx.Emit(Limited{save(tx, root), s.Problem, at})
	}
}

// modelAnswered ends a session's run of failed tries.
func modelAnswered(tx *change.Tx, id string) {
	retryingSince.Delete(tx, id)
	s, _ := tx.Sessions.Get(id)
	if root := Root(tx, s); root.Limited == id {
		root.Limited = ""
		save(tx, root)
	}
}
