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

// mostFailures is how many tries OpenCode may fail before a task is set aside, so that the next goes on.
const mostFailures = 3

// Try is one attempt to hand a task to its OpenCode.
type Try struct {
	Task store.Task
	// Session is zero if the task's place has none yet.
	Session store.Session
	// Again says that an earlier try may have reached OpenCode.
	Again bool
}

// Checks reports whether the try only asks if OpenCode has the task's command.
func (t Try) Checks() bool { return t.Task.Kind == Command && !t.Task.Checked }

// Prompt is the try, as OpenCode is given it.
func (t Try) Prompt() state.Prompt {
	return state.Prompt{
		Key: t.Task.ID, Began: t.Task.Began, Again: t.Again, Session: t.Session.Session,
		Text: t.Task.Text, Files: t.Task.Files, Command: t.Task.Command,
		Model: cmp.Or(t.Task.Model, t.Session.NextModel), Mode: cmp.Or(t.Task.Mode, t.Session.NextMode),
	}
}

// Stale reports whether something that was wanted at a time has waited too long.
// It reads the wall clock, since the other stands still while the machine sleeps.
func Stale(tx *change.Tx, wanted time.Time) bool {
	return tx.Now.Round(0).Sub(wanted.Round(0)) > StaleAfter
}

// Next begins a try of the first task that is placed with an OpenCode.
func Next(tx *change.Tx, agent string) (Try, bool) {
	if tx.Tasks.Any(func(task store.Task) bool { return tx.Removed(task.User) }) {
		Route(tx)
	}
	placed := inOrder(tx, func(task store.Task) bool { return task.Stage == StagePlaced && task.Agent == agent })
	// A task that waits for a project to be opened does not hold up one that names its folder.
	if i := slices.IndexFunc(placed, func(task store.Task) bool { return task.Directory != "" }); i > 0 && placed[0].Told && !placed[0].Began.IsZero() {
		placed = placed[i:]
	}
	for _, task := range placed {
		if Stale(tx, task.Wanted) {
			ask(tx, task, ErrStale, nil)
			Route(tx)
			return Next(tx, agent)
		}
		t := Try{task, sessions.In(tx, task.Session, sessions.Place{Agent: agent, Directory: task.Directory}), !task.Began.IsZero()}
		if task.Pinned && task.Queued.IsZero() && t.Session.ID != task.Session {
			report(tx, Result{Task: task, Status: Dropped, Cause: sessions.ErrDeleted})
			continue
		}
		if t.Checks() {
			return t, true
		}
		if folder, found := sessions.Vacated(tx); found && folder == task.Directory && t.Session.ID == "" {
			t.Task.Replaces = true
		}
		// Every later try must look for this one in the same session.
		if t.Task.Session = t.Session.ID; !t.Again || t.Task.Session != task.Session || t.Task.Replaces != task.Replaces || task.Rested {
			t.Task.Began, t.Task.Rested = cmp.Or(task.Began, tx.Now), false
			if tx.Tasks.Put(task.ID, t.Task); t.Session.ID != "" && !t.Session.Busy() && task.Kind != New {
				expectTurn(tx, t.Session.ID)
			}
		}
		if t.Task.Session != task.Session {
			chooseFor(tx, t.Task)
		}
		return t, true
	}
	return Try{}, false
}

// Bind ties a task to the session that was opened for it, so that a later try opens no second one.
func Bind(tx *change.Tx, id, session string) {
	if task, ok := tx.Tasks.Get(id); ok && IsWork(task) {
		if task.Session = session; task.Kind == New {
			task.Kind = Prompt
		}
		tx.Tasks.Put(id, task)
		expectTurn(tx, session)
	}
}

// Finish records the result of a try, and reports whether the task is to be tried again after a pause.
func Finish(tx *change.Tx, t Try, err error) (again bool) {
	if err == nil && !t.Checks() {
		sessions.TookTask(tx, t.Task.Agent, t.Session.ID)
		awaitTurn(tx, t.Task.Agent, t.Session.ID)
	} else if !t.Checks() {
		echoes.Delete(tx, echoKey{t.Task.Agent, t.Session.ID})
	}
	task, stored := tx.Tasks.Get(t.Task.ID)
	if !stored {
		return false
	}
	defer Route(tx)
	projects, unclear := errors.AsType[*state.ProjectsError](err)
	final := errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused)
	switch {
	case err == nil && t.Checks():
		task.Command, task.Checked = t.Task.Command, true
		tx.Tasks.Put(task.ID, task)
	case err == nil:
		report(tx, Result{Task: task, Status: Started, Session: t.Session})
	case unclear && len(projects.Directories) == 0:
		keepWaiting(tx, task, err)
		return true
	case unclear:
		var places []sessions.Place
		for _, directory := range projects.Directories {
			places = append(places, sessions.Place{Agent: task.Agent, Directory: directory})
		}
		task.Began = time.Time{} // Nothing was sent, so no try need be looked for.
		ask(tx, task, err, places)
	case errors.Is(err, state.ErrNotFound) && t.Session.ID != "" && t.Session.Directory == task.Directory && !task.Replaces:
		// `opencode session delete` is a process of its own, so no event told of this. The task stays for another try.
		sessions.Delete(tx, t.Session.ID)
	case !IsWork(task) || final && task.Queued.IsZero():
		giveUp(tx, t)
		report(tx, Result{Task: task, Status: Dropped, Cause: err})
	case final || task.Failures+1 >= mostFailures:
		giveUp(tx, t)
		ask(tx, task, err, nil)
	default:
		task.Failures++
		tx.Tasks.Put(task.ID, task)
		return true
	}
	return false
}

// giveUp frees the session of a try that has failed for the last time.
func giveUp(tx *change.Tx, t Try) {
	if !t.Checks() {
		forgetTurn(tx, t.Session.ID)
	}
}
