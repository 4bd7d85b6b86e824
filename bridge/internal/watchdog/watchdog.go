// Package watchdog looks over a root session and its subagents together. A loop
// or a budget pauses the level and the allow rules, and a silent turn is mentioned.
// It never stops a turn and never answers a request: both are left to the person.
package watchdog

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A watch is what is kept of a root session's work since a person last gave it a task. A plugin
// that prompts the session on starts no new watch, or it could take a runaway past each limit.
type watch struct {
	tab
	// Stopped says that the work has stopped, so that a person's next task starts afresh.
	Stopped bool `json:"stopped,omitempty"`
	// Stall is the id under which the present silence was mentioned, if it was.
	Stall string `json:"stall,omitempty"`
}

var watches = store.Note[watch]{Name: "watch", Life: 30 * 24 * time.Hour}

// Observe takes an event that the sessions have already been told of.
func Observe(tx *change.Tx, e state.Event) {
	s, known := tx.Sessions.Get(e.Session)
	if !known {
		return
	}
	switch root := sessions.Root(tx, s); {
	case e.Kind == state.SessionSeen:
		countSpend(tx, s, s.Cost)
	case e.Kind == state.Prompted && !root.Busy(): // The task may only just have ended a wait for a plugin.
		forget(tx, root.ID)
	case e.Kind == state.ToolCalled && e.Tool != nil:
		Stirred(tx, root.ID)
		called(tx, root, s.ID, *e.Tool)
	}
}

// Listed takes an OpenCode's first listing, which shows what happened while nothing was connected.
func Listed(tx *change.Tx, listing state.Listing) {
	for _, listed := range listing.Sessions {
		if s, known := tx.Sessions.Get(listed.ID); known {
			if listed.Busy() && s.Parent == "" {
				startAfresh(tx, s.ID) // OpenCode 2 does not say afterwards who gave the task.
			}
			countSpend(tx, s, s.Cost)
		}
	}
}

// startAfresh forgets the spend, the calls and the pause of work that has stopped.
func startAfresh(tx *change.Tx, root string) {
	if w, _ := watches.Get(tx.Tx, root); w.Stopped {
		forget(tx, root)
	}
}

func forget(tx *change.Tx, root string) {
	watches.Delete(tx.Tx, root)
	histories.Delete(tx, root)
	if p, paused := pauseOf(tx, root); paused {
		lift(tx, p, TurnEnded)
	}
}

// Began takes the start of a root session's work, or of a subagent's turn.
func Began(tx *change.Tx, s store.Session) {
	root := sessions.Root(tx, s)
	Stirred(tx, root.ID)
	if w, _ := watches.Get(tx.Tx, root.ID); w.Stopped {
		w.Stopped = false
		watches.Put(tx.Tx, w, root.ID)
		checkTurn(tx, root.ID)
	}
}

// SubagentStopped takes the end of a subagent's turn.
func SubagentStopped(tx *change.Tx, s store.Session) {
	root := sessions.Root(tx, s)
	Stirred(tx, root.ID)
	forgetSubagent(tx, root.ID, s.ID)
}

// Ended takes the end of a root session's work. Its pause stays, in case a plugin prompts it on.
func Ended(tx *change.Tx, root string) {
	Stirred(tx, root)
	forgetRunning(tx, root)
	w, _ := watches.Get(tx.Tx, root)
	w.Stopped = true
	watches.Put(tx.Tx, w, root)
	if p, paused := pauseOf(tx, root); paused {
		tx.Emit(PauseOver{p, TurnEnded})
	}
}

// Prune forgets the pauses of sessions that are deleted or forgotten, and the calls of those that rest.
func Prune(tx *change.Tx) {
	for _, p := range allPauses(tx) {
		if _, known := tx.Sessions.Get(p.Session); !known && p.Session != "" {
			forget(tx, p.Session)
		}
	}
	rests := func(root string) bool { s, _ := tx.Sessions.Get(root); return !s.Busy() }
	histories.DeleteWhere(tx, rests)
	met.DeleteWhere(tx, func(session string) bool { _, known := tx.Sessions.Get(session); return !known })
	resumed.DeleteWhere(tx, func(root string) bool { return root != "" && rests(root) })
}

// Advance does all that is due. It returns how soon to call it again if nothing changes, or 0 for never.
func Advance(tx *change.Tx) time.Duration {
	stall, day := mentionStalls(tx), reviewBudgets(tx)
	if stall == 0 || day == 0 {
		return stall + day
	}
	return min(stall, day)
}
