package tasks

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// stageSuspended was queued behind work that did not finish, and starts only if the person says so.
const stageSuspended = "suspended"

// Why says how the work ended that a queue was waiting for.
type Why int

// The ways.
const (
	Stopped Why = iota + 1
	Rejected
	Failed
	Exited
	// Unknown is work whose end was not seen, as in a session that was deleted.
	Unknown
	// Unreached is work that the person told to stop while its OpenCode was away.
	Unreached
)

// ErrStopped is why a task that was in no queue is set aside by a stop.
var ErrStopped = errors.New("it was stopped before it started")

// Suspended is the fact that a session's queue has paused.
type Suspended struct {
	Session store.Session
	Why     Why
}

// rejections has the time of the last rejection in each root session's work.
var rejections change.Memory[string, time.Time]

// Settled notes a rejection, since a task that was sent right after it is meant to follow it.
func Settled(tx *change.Tx, r store.Request) {
	if root, _ := tx.Sessions.Get(r.Root); root.Busy() && r.Outcome == state.Rejected && r.Answer != nil {
		rejections.Put(tx, r.Root, r.Answer.At)
	}
}

// WorkStopped starts a session's next task if its work has finished, and otherwise pauses its queue.
func WorkStopped(tx *change.Tx, fact sessions.Stopped) {
	s := fact.Session
	if s.Parent != "" {
		return
	}
	why, until := Unknown, time.Time{}
	switch turn := fact.Turn; {
	case fact.Exited:
		why = Exited
	case s.Halted: // Stopping has paused the tasks from before the stop.
		why = 0
	case turn == nil:
	case turn.Result == state.TurnFinished:
		why = 0
	case turn.Result == state.TurnRejected:
		why, until = Rejected, rejections.Get(tx, s.ID)
	case turn.Result == state.TurnAborted:
		why = Stopped
	default:
		why = Failed
	}
	if why != 0 {
		suspend(tx, s, why, func(task store.Task) bool {
			return !task.Queued.IsZero() && (until.IsZero() || !task.Queued.After(until))
		})
	}
	rejections.Delete(tx, s.ID)
	if fact.Prompted {
		expectTurn(tx, s.ID)
	} else if !awaitEcho(tx, s.Agent, s.ID) {
		forgetTurn(tx, s.ID)
	}
	asking.Delete(tx.Tx, s.ID)
	Route(tx)
}

// Stopping pauses the queue of a session that a person is stopping. before has the
// ids of the tasks that waited when the stop was given.
func Stopping(tx *change.Tx, session string, before []string) {
	s, _ := tx.Sessions.Get(session)
	suspend(tx, s, Stopped, func(task store.Task) bool {
		return slices.Contains(before, task.ID) && (!task.Queued.IsZero() || task.Stage == stagePaused)
	})
	for _, task := range inOrder(tx, func(task store.Task) bool { return task.Session == session && slices.Contains(before, task.ID) }) {
		if task.Stage == StagePlaced && task.Trying() && task.Failures > 0 && !own(task) {
			ask(tx, task, ErrStopped, nil) // It would be tried again in a moment.
			Unreserve(tx, session)
		}
	}
}

// StopUnreached keeps the tasks that wait for an OpenCode from starting after a stop which found none.
func StopUnreached(tx *change.Tx, stop store.Control) {
	folder := cmp.Or(stop.Directory, sessions.CurrentFolder(tx))
	meant := func(task store.Task) bool {
		return slices.Contains(stop.Behind, task.ID) && IsWork(task) && (task.User != 0 || !task.Queued.IsZero()) &&
			(task.Directory == "" || task.Directory == folder) && (task.Session == "" || stop.Session == "" || task.Session == stop.Session)
	}
	for _, task := range inOrder(tx, func(task store.Task) bool { return meant(task) && startsByItself(task) }) {
		if s, known := tx.Sessions.Get(task.Session); known {
			suspend(tx, s, Unreached, meant)
		} else {
			ask(tx, task, ErrStopped, nil)
		}
	}
}

// startsByItself reports whether a task waits for neither a time nor the person, and has not been handed over.
func startsByItself(task store.Task) bool {
	return slices.Contains([]string{stageUnplaced, StagePlaced, stageQueued, stagePaused}, task.Stage) && !task.Trying()
}

// IDs lists the tasks that wait now.
func IDs(tx *change.Tx) (ids []string) {
	for _, task := range tx.Tasks.Where(nil) {
		ids = append(ids, task.ID)
	}
	return ids
}

// suspend pauses the matching tasks of a session that would start by themselves. A timed task keeps its time.
func suspend(tx *change.Tx, s store.Session, why Why, match func(store.Task) bool) {
	found := tx.Tasks.Where(func(task store.Task) bool {
		return startsByItself(task) && s.ID != "" && task.Session == s.ID && match(task)
	})
	for _, task := range found {
		task.Stage = stageSuspended
		tx.Tasks.Put(task.ID, task)
	}
	if len(found) > 0 {
		tx.Emit(Suspended{s, why})
	}
}
