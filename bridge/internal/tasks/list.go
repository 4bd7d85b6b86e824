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

// ErrNotWaiting is why a task cannot be cancelled or moved.
var ErrNotWaiting = errors.New("that task no longer waits: it has started, or was cancelled")

// Cancelled is the fact that a person has taken a task out of the queue.
type Cancelled struct{ Task store.Task }

// listed reports whether a task is a person's, and still theirs to change.
func listed(task store.Task) bool {
	return task.ID != "" && IsWork(task) && !own(task) && !task.Trying() && task.Stage != stageGathering
}

// List returns the tasks that wait, in order. The timed ones come last, by their time.
func List(tx *change.Tx) []store.Task {
	found := inOrder(tx, listed)
	slices.SortStableFunc(found, func(a, b store.Task) int { return a.At.Compare(b.At) })
	return found
}

// StateOf says what a task waits for.
func StateOf(task store.Task) state.QueueState {
	switch task.Stage {
	case stageTimed:
		return state.Timed
	case stageSuspended, stageAsking:
		return state.SetAside
	case stagePaused:
		return state.OverBudget
	default:
		return state.InLine
	}
}

// SuspendedIn lists the tasks of a paused queue, or with no session those of all.
func SuspendedIn(tx *change.Tx, session string) []store.Task {
	return inOrder(tx, func(task store.Task) bool {
		return task.Stage == stageSuspended && (session == "" || task.Session == session)
	})
}

// Cancel takes a task out of the queue.
func Cancel(tx *change.Tx, id string) (store.Task, error) {
	task, _ := tx.Tasks.Get(id)
	if !listed(task) && task.Stage != stageAsking {
		return task, ErrNotWaiting
	}
	if waiting, called := callers.All(tx)[id]; called && waiting.Status == 0 {
		callers.Put(tx, id, Result{Task: task, Status: Dropped, Cause: ErrNotWaiting})
	}
	tx.Tasks.Delete(id)
	tx.Emit(Cancelled{task})
	Route(tx)
	return task, nil
}

// revive changes a task that waits, and has it routed anew, whatever it was waiting for.
func revive(tx *change.Tx, id string, edit func(*store.Task)) (store.Task, error) {
	task, _ := tx.Tasks.Get(id)
	if !listed(task) {
		return task, ErrNotWaiting
	}
	task.Stage, task.Wanted, task.Failures = stageUnplaced, tx.Now, 0
	edit(&task)
	tx.Tasks.Put(id, task)
	Route(tx)
	return task, nil
}

// Front makes a task its session's next, even if it was paused or timed.
func Front(tx *change.Tx, id string) (store.Task, error) {
	return revive(tx, id, func(task *store.Task) {
		task.At, task.Seq = time.Time{}, inOrder(tx, nil)[0].Seq-1
	})
}

// SteerWith puts a task that waits into its session's running turn.
func SteerWith(tx *change.Tx, id string) (store.Task, error) {
	return revive(tx, id, func(task *store.Task) { task.At, task.Steer = time.Time{}, true })
}

// GoOn ends the pause of a session's queue, or with no session that of all, and returns the tasks.
func GoOn(tx *change.Tx, session string) []store.Task {
	found := SuspendedIn(tx, session)
	for _, task := range found {
		task.Stage, task.Wanted, task.Told = stageUnplaced, tx.Now, false
		tx.Tasks.Put(task.ID, task)
	}
	Route(tx)
	return found
}

// Elsewhere lists the other projects that a task may have been meant for, as it named none.
func Elsewhere(tx *change.Tx, task store.Task) (folders []string) {
	if !task.Unaddressed {
		return nil
	}
	for _, p := range sessions.Places(tx) {
		if p.Directory != "" && p.Directory != task.Directory {
			folders = append(folders, p.Directory)
		}
	}
	return slices.Compact(folders)
}

// Move sends a task that waits to another project, where it is acknowledged anew.
func Move(tx *change.Tx, id, folder string) (store.Task, error) {
	if task, _ := tx.Tasks.Get(id); !task.Began.IsZero() {
		return task, ErrNotWaiting // A try that seemed to fail may have reached its session.
	}
	return revive(tx, id, func(task *store.Task) {
		task.Agent, task.Session, task.Directory, task.Seq = "", "", folder, nextSeq(tx)
		task.Queued, task.Told, task.Replaces = time.Time{}, false, false
	})
}

// Text is a task as the person wrote it, or the name of its file.
func Text(task store.Task) string {
	switch {
	case task.Kind == Command:
		return "/" + task.Command + " " + task.Text
	case task.Text == "" && len(task.Files) > 0:
		return task.Files[0].Name
	default:
		return cmp.Or(task.Text, "/kiro "+task.Kind)
	}
}
