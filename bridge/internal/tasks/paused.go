package tasks

import (
	"errors"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/store"
)

// stagePaused waits for the end of the pause that the day's budget caused.
const stagePaused = "paused"

// ErrPaused is why a task does not start while the day's budget is spent.
var ErrPaused = errors.New("today's budget is spent, so no task starts: `kirohook resume` lets work go on")

// holdBack sets a task aside if the day's budget is spent, and reports whether it did.
// One that may have reached OpenCode already must be seen through. The message about
// the budget has said that the queue waits, so one that was inLine gets none of its own.
func holdBack(tx *change.Tx, task store.Task, inLine bool) bool {
	switch {
	case !IsWork(task) && task.Kind != Command, task.Trying(), watchdog.Holding(tx, "") == "":
		return false
	case inLine:
		task.Stage = stagePaused
		tx.Tasks.Put(task.ID, task)
	case !IsWork(task):
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrPaused})
	default:
		task.Stage = stagePaused
		report(tx, Result{Task: task, Status: Waiting, Cause: ErrPaused})
	}
	return true
}

// release sends on the tasks of a pause that is over. They were promised a start, so their wait does not make them stale.
func release(tx *change.Tx) {
	for _, task := range tx.Tasks.Where(func(task store.Task) bool { return task.Stage == stagePaused }) {
		if watchdog.Holding(tx, "") == "" {
			task.Stage, task.Wanted, task.Told = stageUnplaced, tx.Now, false
			tx.Tasks.Put(task.ID, task)
		}
	}
}
