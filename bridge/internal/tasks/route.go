package tasks

import (
	"slices"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/store"
)

// offered has the places that the person was asked to choose from for a task.
var offered = store.Note[[]sessions.Place]{Name: "places", Life: kept}

// Route finds each waiting task its OpenCode and its place in the line, or reports why it cannot.
func Route(tx *change.Tx) {
	dropRemoved(tx)
	release(tx)
	releaseDue(tx)
	for _, task := range tx.Tasks.Where(func(task store.Task) bool { return task.Stage == stageQueued }) {
		if _, alive := tx.Agents.Get(task.Agent); !alive {
			s, _ := tx.Sessions.Get(task.Session)
			suspend(tx, s, Exited, func(other store.Task) bool { return !other.Queued.IsZero() })
		}
	}
	moving := inOrder(tx, func(task store.Task) bool {
		return task.Stage == stageUnplaced || task.Stage == StagePlaced || task.Stage == stageQueued
	})
	line := line{}
	for _, task := range moving {
		if task.Trying() && task.Kind != New {
			line[task.Session]++ // It must be seen through first, as the running turn may be its own.
		}
	}
	for _, task := range moving {
		inLine := task.Stage != stageUnplaced && !task.Queued.IsZero()
		task, settled := place(tx, task)
		if settled || holdUntilDue(tx, task) || holdBack(tx, task, inLine) {
			continue
		}
		if task.Stage != stageUnplaced && !task.Trying() {
			line.admit(tx, task)
		}
		if task, stored := tx.Tasks.Get(task.ID); stored && (task.Stage == stageUnplaced || task.Stage == StagePlaced) && !agents.Present(tx, task.Agent) {
			keepWaiting(tx, task, sessions.ErrNoOpenCode)
		}
	}
}

// place gives a task its OpenCode, if it has none and there is one. settled says that nothing more is to be done about it for now.
func place(tx *change.Tx, task store.Task) (_ store.Task, settled bool) {
	if _, alive := tx.Agents.Get(task.Agent); !alive && task.Agent != "" {
		task.Agent, task.Stage = "", stageUnplaced
		tx.Tasks.Put(task.ID, task)
	}
	if task.Stage != stageUnplaced {
		return task, false
	}
	places, session := []sessions.Place{{Agent: task.Agent, Directory: task.Directory}}, task.Session
	if task.Agent == "" {
		places, session = sessions.Locate(tx, task.Session, task.Directory)
	}
	switch {
	case len(places) == 0:
	case behindNew(tx, task):
		if task.At.IsZero() {
			holdBack(tx, task, false)
		}
		return task, true
	case len(places) > 1 && task.From.Chat != 0:
		ask(tx, task, ErrSeveralPlaces, places)
		return task, true
	default:
		task.Stage, task.Agent, task.Directory, task.Session = StagePlaced, places[0].Agent, places[0].Directory, session
		tx.Tasks.Put(task.ID, task)
		chooseFor(tx, task)
	}
	return task, false
}

// behindNew reports whether a task is for the current session, which an earlier "/kiro new" is about to replace.
func behindNew(tx *change.Tx, task store.Task) bool {
	return task.Session == "" && tx.Tasks.Any(func(earlier store.Task) bool {
		return opensSession(earlier) && earlier.Seq < task.Seq && (task.Directory == "" || task.Directory == earlier.Directory)
	})
}

func opensSession(task store.Task) bool {
	return task.Kind == New && (task.Stage == StagePlaced || task.Stage == stagePaused)
}

// MoveOn records that the person has turned to a project. What they sent for a session
// that "/kiro new" has yet to open stays in that session's project.
func MoveOn(tx *change.Tx, directory string) {
	for _, first := range slices.Backward(inOrder(tx, opensSession)) {
		if sessions.Overtaken(tx, first.ID) {
			continue
		}
		for _, task := range tx.Tasks.Where(func(task store.Task) bool { return task.Seq > first.Seq && task.Session == "" && task.Directory == "" }) {
			task.Directory = first.Directory
			tx.Tasks.Put(task.ID, task)
		}
		for _, c := range tx.Controls.Where(func(c store.Control) bool {
			return slices.Contains(c.Behind, first.ID) && c.Session == "" && c.Directory == ""
		}) {
			c.Directory = first.Directory
			tx.Controls.Put(c.ID, c)
		}
	}
	sessions.MoveOn(tx, directory)
}

// Leaving reports whether a session in another project than this one is about to be opened and made current.
func Leaving(tx *change.Tx, directory string) bool {
	return tx.Tasks.Any(func(task store.Task) bool {
		return opensSession(task) && task.Directory != directory && !sessions.Overtaken(tx, task.ID)
	})
}

// chooseFor makes the session of a person's task current as soon as it is
// known, so that the next message follows it however long OpenCode takes.
// A task from the queue does not, since the person may have moved on.
func chooseFor(tx *change.Tx, task store.Task) {
	if s, known := tx.Sessions.Get(task.Session); known && !own(task) && task.Kind != New && task.Queued.IsZero() {
		sessions.ChooseFor(tx, s, task.ID)
	}
}

// keepWaiting says once why a task cannot start yet. One that only makes sense now is dropped.
func keepWaiting(tx *change.Tx, task store.Task, cause error) {
	if !IsWork(task) {
		report(tx, Result{Task: task, Status: Dropped, Cause: cause})
	} else if !task.Told {
		task.Told = true
		report(tx, Result{Task: task, Status: Waiting, Cause: cause})
	}
}

// ask sets a task aside until the person has said whether, or in which of some places, it should run.
func ask(tx *change.Tx, task store.Task, cause error, places []sessions.Place) {
	if !tx.HasChat() && task.Queued.IsZero() || !IsWork(task) && len(places) == 0 {
		report(tx, Result{Task: task, Status: Dropped, Cause: cause})
		return
	}
	task.Stage, task.Rested, places = stageAsking, true, places[:min(len(places), 20)]
	offered.Put(tx.Tx, places, task.ID)
	report(tx, Result{Task: task, Status: Asking, Cause: cause, Places: places})
}

// SetAside stores a task that cannot go its way, and asks the person whether it should start now.
func SetAside(tx *change.Tx, task store.Task, cause error) {
	task.Stage = stageAsking
	if task, stored := tx.Tasks.Get(Add(tx, task)); stored {
		ask(tx, task, cause, nil)
	}
}

// AskedIn records where the person was asked about a task that did not come from the chat.
func AskedIn(tx *change.Tx, id string, here store.Posted) {
	if task, stored := tx.Tasks.Get(id); stored && task.From.Chat == 0 {
		task.From = here
		tx.Tasks.Put(id, task)
	}
}

// AskAgain repeats the question about each task that was set aside, if the message
// that gave the task is out of reach. here is where the person can now be asked.
func AskAgain(tx *change.Tx, here store.Posted) {
	for _, task := range inOrder(tx, func(task store.Task) bool { return task.Stage == stageAsking }) {
		if here.Chat != 0 && (task.From.Chat != here.Chat || task.From.Bot != here.Bot) {
			places, _ := offered.Get(tx.Tx, task.ID)
			task.From, task.Parts = here, nil // The ids of its parts would name other messages here.
			ask(tx, task, ErrStale, places)
		}
	}
}

// Resume sends on a task that was set aside, to the place with a number from 1,
// or with 0 as it is. It reports whether the task was still set aside.
func Resume(tx *change.Tx, id string, place int) bool {
	task, _ := tx.Tasks.Get(id)
	places, _ := offered.Get(tx.Tx, id)
	if task.Stage != stageAsking || place > len(places) {
		return false
	}
	if place > 0 {
		task.Agent, task.Directory, task.Unaddressed = places[place-1].Agent, places[place-1].Directory, false
	}
	task.Stage, task.Wanted, task.Failures, task.Rested = stageUnplaced, tx.Now, 0, true
	tx.Tasks.Put(id, task)
	Route(tx)
	return true
}
