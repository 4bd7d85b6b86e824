package sessions

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Unwanted is the fact that a program has started a turn in work that the person had stopped.
// oh-my-opencode takes an aborted subagent for a finished one and wakes its parent.
type Unwanted struct{ Session store.Session }

// Resumed is the fact that a session which was stopped has been given a task.
type Resumed struct{ Session string }

// Halt records that a session is being stopped, and returns the subagents that must be aborted
// with it. A root session then stays stopped until a person writes to it.
func Halt(tx *change.Tx, id string) []store.Session {
	running := Subagents(tx, id)
	s, _ := tx.Sessions.Get(id)
	if s.Parent != "" || !s.Busy() {
		return running
	}
	if s.Paused {
		w, _ := works.Get(tx.Tx, id)
		w.Done.Result = state.TurnAborted
		works.Put(tx.Tx, w, id)
	}
	s.Halted = true
	save(tx, s)
	Settle(tx, id)
	return running
}

// resume ends a session's stop, if it has one.
func resume(tx *change.Tx, s store.Session) store.Session {
	if !s.Halted {
		return s
	}
	s.Halted = false
	tx.Emit(Resumed{s.ID})
	return save(tx, s)
}

// TurnStarted records that a turn works, unless it would undo a stop.
func TurnStarted(tx *change.Tx, s store.Session, byProgram bool) {
	if !s.InTurn() && Root(tx, s).Halted {
		if byProgram || s.Parent != "" {
			tx.Emit(Unwanted{s})
			return
		}
		s.Halted = false
	}
	Running(tx, s, state.Working, "")
}
