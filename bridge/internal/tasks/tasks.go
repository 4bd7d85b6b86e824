// Package tasks holds work on its way to OpenCode. A task from the chat, the
// keyboard, the command line or an ACP client is stored, routed and run alike.
package tasks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/store"
)

// The kinds and stages of a task. They are stored, so their text never changes.
const (
	Prompt = "prompt"
	// Command is one of OpenCode's slash commands.
	Command = "command"
	// New opens a session first, and may have no text.
	New = "new"

	// stageGathering waits for more parts of the same message.
	stageGathering = "gathering"
	// stageUnplaced waits for an OpenCode, and StagePlaced has one.
	stageUnplaced = "unplaced"
	StagePlaced   = "placed"
	// stageAsking waits for the person to say where, or whether, it should run.
	stageAsking = "asking"
)

const (
	// Most bounds the tasks that wait, with as much room again for words to a running turn, and MostMegabytes all their attachments.
	Most          = 100
	MostMegabytes = 64
	// StaleAfter is the age past which a task asks before it runs.
	StaleAfter = 15 * time.Minute
	// kept is how long a task that never started is kept.
	kept = 7 * 24 * time.Hour

	// GatherAlarm calls Gathered, and RouteAlarm calls Route.
	GatherAlarm change.Alarm = "gather"
	RouteAlarm  change.Alarm = "tasks"
)

// These are causes of a Result, beside sessions.ErrNoOpenCode and OpenCode's own errors.
var (
	ErrFull           = fmt.Errorf("%d tasks are waiting already: try again when some have started", Most)
	ErrHeavy          = fmt.Errorf("the files of the tasks that wait would pass %d MB", MostMegabytes)
	ErrStale          = errors.New("it has waited too long: send it again")
	ErrSeveralPlaces  = errors.New("OpenCode is open in several places: name a folder")
	ErrDisowned       = errors.New("its sender is no longer allowed")
	ErrTime           = errors.New("its time cannot be read")
	ErrUnknownCommand = errors.New("OpenCode has no such command")
)

// Status says what became of a task.
type Status int

// The statuses. A task that is Waiting goes on by itself, and one that is Asking needs Resume or Discard.
const (
	Started Status = iota + 1
	Waiting
	Asking
	Dropped
)

// Result is the fact that a task has started, or why it has not.
type Result struct {
	Task   store.Task
	Status Status
	Cause  error
	// Session is the one that it started in, as it stood just before.
	Session store.Session
	// Places are those that the person is asked to choose from, if any.
	Places []sessions.Place
}

// callers has the tasks whose caller waits, with the result once there is one.
var callers change.Memory[string, Result]

// report gives a result to the task's caller, or with no caller emits it. A caller
// gets one result, so a task that it is told has not started, and is not queued, never will.
func report(tx *change.Tx, result Result) {
	_, called := callers.All(tx)[result.Task.ID]
	called = called && result.Task.Queued.IsZero()
	if called || result.Status == Started || result.Status == Dropped {
		tx.Tasks.Delete(result.Task.ID)
	} else {
		tx.Tasks.Put(result.Task.ID, result.Task)
	}
	if called {
		callers.Put(tx, result.Task.ID, result)
	} else {
		tx.Emit(result)
	}
}

// ResultOf returns the result of a local task, whose Status is zero until there is one.
func ResultOf(tx *change.Tx, id string) Result { return callers.Get(tx, id) }

// Leave says that a local task's caller no longer waits. A task that has neither started nor been queued gets no further try.
func Leave(tx *change.Tx, id string) {
	callers.Delete(tx, id)
	if task, stored := tx.Tasks.Get(id); stored && task.Queued.IsZero() {
		tx.Tasks.Delete(id)
		Route(tx)
	}
}

// Add stores a task within the limits, sends it on its way, and returns its id.
// The caller of a local task gets its result from ResultOf, and must then Leave.
func Add(tx *change.Tx, task store.Task) string {
	others := tx.Tasks.Where(func(other store.Task) bool { return other.ID != task.ID })
	if task.ID == "" {
		task.ID, task.Seq = shortid.New()+shortid.New(), nextSeq(tx)
		task.Unaddressed = task.User != 0 && task.Session == "" && task.Directory == ""
		if task.Directory != "" && !own(task) && task.Queued.IsZero() {
			MoveOn(tx, task.Directory)
		}
	}
	if task.Stage = cmp.Or(task.Stage, stageUnplaced); task.Local {
		callers.Put(tx, task.ID, Result{})
	}
	size := 0
	for _, t := range append(others, task) {
		for _, file := range t.Files {
			size += file.Len()
		}
	}
	switch {
	case len(others) >= Most && !own(task) && !task.Steer || len(others) >= 2*Most:
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrFull})
	case size > MostMegabytes<<20:
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrHeavy})
	default:
		if tx.Tasks.Put(task.ID, task); task.Stage == stageGathering {
			GatherAlarm.Set(tx, task.ID, gatherWithin)
		}
		Route(tx)
	}
	return task.ID
}

// DropOrphans drops the local tasks of an earlier run of the bridge, whose callers were given an error.
func DropOrphans(tx *change.Tx) {
	for _, task := range tx.Tasks.Where(func(task store.Task) bool { return task.Local && task.Queued.IsZero() }) {
		if _, called := callers.All(tx)[task.ID]; !called {
			tx.Tasks.Delete(task.ID)
		}
	}
}

// dropRemoved drops the tasks of users who are no longer allowed.
func dropRemoved(tx *change.Tx) {
	for _, task := range inOrder(tx, func(task store.Task) bool { return tx.Removed(task.User) }) {
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrDisowned})
	}
}

// Prune drops the tasks that have waited for a week.
func Prune(tx *change.Tx) {
	for _, task := range inOrder(tx, func(task store.Task) bool { return tx.Now.Sub(task.Wanted) > kept }) {
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrStale})
	}
}

func nextSeq(tx *change.Tx) (seq int64) {
	for _, task := range tx.Tasks.Where(nil) {
		seq = max(seq, task.Seq+1)
	}
	return seq
}

func inOrder(tx *change.Tx, match func(store.Task) bool) []store.Task {
	found := tx.Tasks.Where(match)
	slices.SortFunc(found, func(a, b store.Task) int { return cmp.Compare(a.Seq, b.Seq) })
	return found
}

// IsWork tells a task that is worth keeping until it can run from one that only makes sense now.
func IsWork(task store.Task) bool {
	return task.Kind == Prompt || task.Checked || task.Kind == New && (task.Text != "" || len(task.Files) > 0)
}
