package watchdog

import (
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Stalled is the fact that a root session and its subagents have been silent for the time that is set.
type Stalled struct {
	ID   string
	Root store.Session
	For  time.Duration
	// Running has the labels of the calls that run, the newest first.
	Running []string
}

// StallOver is the fact that a silence which was mentioned has ended.
type StallOver struct{ ID string }

// overslept is how late the end of a silence may be noticed. Any later, and the bridge itself was not running.
const overslept = time.Second

// A silence is timed by the monotonic clock, which stands still while the machine sleeps.
type silence struct {
	since time.Time
	// limit is the setting under which it was last looked at.
	limit time.Duration
	told  bool
}

var silences change.Memory[string, silence]

// Stirred records a sign of life in a root session's work.
func Stirred(tx *change.Tx, root string) {
	silences.Delete(tx, root)
	if w, _ := watches.Get(tx.Tx, root); w.Stall != "" {
		tx.Emit(StallOver{w.Stall})
		w.Stall = ""
		watches.Put(tx.Tx, w, root)
	}
}

// listening has the root sessions whose silence counts: they work, they can be heard, and they wait for no person and no retry.
func listening(tx *change.Tx) map[string]bool {
	roots := map[string]bool{}
	busy := tx.Sessions.Where(store.Session.Busy)
	for _, s := range busy {
		if s.Parent == "" && agents.Ready(tx, s.Agent) && !sessions.WaitsForPerson(tx, s.ID) {
			roots[s.ID] = true
		}
	}
	for _, s := range busy {
		if s.State == state.Retrying {
			delete(roots, sessions.Root(tx, s).ID)
		}
	}
	return roots
}

// mentionStalls mentions each silence that has lasted long enough. It returns how soon the next one will have, or 0.
func mentionStalls(tx *change.Tx) (next time.Duration) {
	limit := tx.Settings.Stall
	var roots map[string]bool
	if limit > 0 {
		roots = listening(tx)
	}
	silences.DeleteWhere(tx, func(root string) bool { return !roots[root] })
	for root := range roots {
		old := silences.Get(tx, root)
		s := silence{old.since, limit, old.told}
		if s.since.IsZero() || !s.told && tx.Now.Sub(s.since) > old.limit+overslept {
			s.since = tx.Now
		}
		if left := limit - tx.Now.Sub(s.since); !s.told && left <= 0 {
			s.told = true
			mention(tx, root, tx.Now.Sub(s.since))
		} else if !s.told && (next == 0 || left < next) {
			next = left
		}
		if s != old {
			silences.Put(tx, root, s)
		}
	}
	return next
}

func mention(tx *change.Tx, root string, length time.Duration) {
	w, _ := watches.Get(tx.Tx, root)
	if w.Stall != "" {
		return // It was mentioned before a restart or a lost connection.
	}
	w.Stall = shortid.New()
	watches.Put(tx.Tx, w, root)
	fact := Stalled{ID: w.Stall, For: length}
	fact.Root, _ = tx.Sessions.Get(root)
	for _, call := range slices.Backward(histories.Get(tx, root).running) {
		fact.Running = append(fact.Running, call.Label)
	}
	if len(fact.Running) == 0 && fact.Root.Tool != "" {
		fact.Running = []string{fact.Root.Tool} // The call began before this bridge did.
	}
	tx.Emit(fact)
}
