package tasks

import (
	"errors"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/store"
)

// OpenCode has no queue: it folds a prompt for a busy session into the running turn, and after
// an abort leaves it in the history for the next. So a task is kept here until its session is free.

const (
	// stageQueued waits for its session to be free, and stageTimed for its time.
	stageQueued = "queued"
	stageTimed  = "timed"

	// startWithin is how long a session that was given a task counts as busy before its turn is seen to start.
	startWithin = time.Minute
	// recheckEvery bounds the wait for a task's time, since a timer stands still while the machine sleeps.
	recheckEvery = time.Minute
)

// ErrBusy is why a task that was only for a free session did not start.
var ErrBusy = errors.New("the session is busy")

// Queued is the fact that a task has been put in the queue.
type Queued struct {
	Task store.Task
	// Session is zero for a timed task that has none yet.
	Session store.Session
	// Ahead counts the tasks that were in the session's queue before it.
	Ahead int
}

// starting has, for a session that is being given a task, the time until which its turn is expected.
var starting = store.Note[time.Time]{Name: "starting", Life: time.Hour}

func expectTurn(tx *change.Tx, session string) { starting.Put(tx.Tx, tx.Now.Add(startWithin), session) }

func forgetTurn(tx *change.Tx, session string) {
	if _, expected := starting.Get(tx.Tx, session); expected {
		starting.Delete(tx.Tx, session)
	}
}

// Began acts on a session that has begun to work.
func Began(tx *change.Tx, s store.Session) {
	if s.Parent == "" {
		forgetTurn(tx, s.ID)
		Route(tx)
	}
}

// asking marks a session that has put a question to the person while its subagents work on.
var asking = store.Note[bool]{Name: "asking", Life: kept}

// ExpectAnswer lets the next task from the chat reach a session at once, as the answer to its question.
func ExpectAnswer(tx *change.Tx, session string) { asking.Put(tx.Tx, true, session) }

// answers reports whether a session waits for an answer, which it then no longer does.
func answers(tx *change.Tx, s store.Session) bool {
	asked, _ := asking.Get(tx.Tx, s.ID)
	if asked {
		asking.Delete(tx.Tx, s.ID)
	}
	return asked
}

func occupied(tx *change.Tx, s store.Session) bool {
	if s.Busy() {
		return true
	}
	until, _ := starting.Get(tx.Tx, s.ID)
	left := until.Sub(tx.Now)
	if left <= 0 || left > startWithin { // The clock may have been set back.
		return false
	}
	RouteAlarm.Hold(tx, s.ID, left)
	return true
}

// Reserve keeps tasks out of a session for a turn that no task starts, and reports whether it was free.
func Reserve(tx *change.Tx, session string) bool {
	if s, _ := tx.Sessions.Get(session); occupied(tx, s) {
		return false
	}
	expectTurn(tx, session)
	Route(tx)
	return true
}

// Unreserve frees a session whose expected turn will not come.
func Unreserve(tx *change.Tx, session string) {
	forgetTurn(tx, session)
	Route(tx)
}

// own reports whether KiroHook wrote a task itself, about work that is under way.
func own(task store.Task) bool { return task.User == 0 && !task.Local }

// waitsItsTurn reports whether a task needs a free session. An unchecked command goes ahead
// to be checked, so that a mistyped one is answered at once.
func waitsItsTurn(task store.Task) bool {
	return !task.Steer && !own(task) && (task.Kind == Prompt || task.Kind == Command && task.Checked)
}

// line counts each session's tasks during one pass over them, in order.
type line map[string]int

// admit places a task whose session is free, and queues any other.
func (l line) admit(tx *change.Tx, task store.Task) {
	s := sessions.In(tx, task.Session, sessions.Place{Agent: task.Agent, Directory: task.Directory})
	if s.ID == "" && task.Stage == StagePlaced || task.Kind == New {
		return
	}
	ahead := l[s.ID]
	if task.Kind != Command || task.Checked {
		l[s.ID]++
	}
	switch waits := s.ID != "" && waitsItsTurn(task) && (ahead > 0 || occupied(tx, s)); {
	case waits == (task.Stage == stageQueued):
	case !waits:
		// It was promised a start, so its wait does not make it stale.
		task.Stage, task.Wanted = StagePlaced, tx.Now
		tx.Tasks.Put(task.ID, task)
	case task.Queued.IsZero() && task.Kind == Prompt && task.User != 0 && answers(tx, s):
		task.Steer = true
		tx.Tasks.Put(task.ID, task)
	case task.IfFree:
		report(tx, Result{Task: task, Status: Dropped, Cause: ErrBusy, Session: s})
	case Stale(tx, task.Wanted):
		l[s.ID]--
		ask(tx, task, ErrStale, nil)
	default:
		if task.Stage = stageQueued; task.Session != s.ID {
			task.Session = s.ID
			chooseFor(tx, task)
		}
		enqueue(tx, task, s)
	}
}

// enqueue stores a task that waits, and the first time tells whoever gave it.
func enqueue(tx *change.Tx, task store.Task, s store.Session) {
	if task.Queued.IsZero() {
		task.Queued = tx.Now
		ahead := tx.Tasks.Where(func(other store.Task) bool { return other.Stage == stageQueued && other.Session == task.Session })
		tx.Emit(Queued{task, s, len(ahead)})
	}
	tx.Tasks.Put(task.ID, task)
	if _, called := callers.All(tx)[task.ID]; called {
		callers.Put(tx, task.ID, Result{Task: task, Status: Waiting, Session: s})
	}
}

// holdUntilDue keeps a task that names a time, and reports whether it does.
func holdUntilDue(tx *change.Tx, task store.Task) bool {
	if task.At.IsZero() {
		return false
	}
	// It is for the session that is current now, whichever the person chooses later.
	if current, found := sessions.Current(tx); found && task.Session == "" && task.Directory == "" {
		task.Session, task.Directory = current.ID, current.Directory
	}
	s, _ := tx.Sessions.Get(task.Session)
	if task.Stage, task.Agent, task.Wanted = stageTimed, "", task.At; task.At.After(tx.Now) {
		enqueue(tx, task, s)
	} else {
		tx.Tasks.Put(task.ID, task) // It arrived after its time, so there is no wait to tell of.
	}
	RouteAlarm.Hold(tx, stageTimed, 0)
	return true
}

// releaseDue puts the tasks whose time has come at the end of the line.
func releaseDue(tx *change.Tx) {
	var next time.Duration
	for _, task := range inOrder(tx, func(task store.Task) bool { return task.Stage == stageTimed }) {
		if left := task.At.Round(0).Sub(tx.Now.Round(0)); left <= 0 {
			task.Stage, task.At, task.Seq = stageUnplaced, time.Time{}, nextSeq(tx)
			tx.Tasks.Put(task.ID, task)
		} else if next == 0 || left < next {
			next = left
		}
	}
	if next > 0 {
		RouteAlarm.Hold(tx, stageTimed, min(next, recheckEvery))
	}
}
