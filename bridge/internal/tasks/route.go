package tasks

import (
	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/store"
)

// offered has the places that the person was asked to choose from for a task.
var offered = store.Note[[]sessions.Place]{Name: "places", Life: kept}

// Route finds each waiting task its OpenCode, or reports why it cannot.
func Route(tx *change.Tx) {
	release(tx)
	for _, task := range inOrder(tx, func(task store.Task) bool { return task.Stage == stageUnplaced || task.Stage == StagePlaced }) {
		if _, alive := tx.Agents.Get(task.Agent); !alive && task.Agent != "" {
			task.Agent, task.Stage = "", stageUnplaced
			tx.Tasks.Put(task.ID, task)
		}
		if task.Stage == stageUnplaced {
			places, session := []sessions.Place{{Agent: task.Agent, Directory: task.Directory}}, task.Session
			if task.Agent == "" {
				places, session = sessions.Locate(tx, task.Session, task.Directory)
			}
			switch {
			case len(places) == 0:
			case behindNew(tx, task):
				holdBack(tx, task)
				continue
			case len(places) > 1 && task.From.Chat != 0:
				ask(tx, task, ErrSeveralPlaces, places)
				continue
			default:
				task.Stage, task.Agent, task.Directory, task.Session = StagePlaced, places[0].Agent, places[0].Directory, session
				tx.Tasks.Put(task.ID, task)
				chooseFor(tx, task)
			}
		}
		if !holdBack(tx, task) && !agents.Present(tx, task.Agent) {
			keepWaiting(tx, task, sessions.ErrNoOpenCode)
		}
	}
}

// behindNew reports whether a task is for the current session, which an earlier "/kiro new" is about to replace.
func behindNew(tx *change.Tx, task store.Task) bool {
	return task.Session == "" && tx.Tasks.Any(func(earlier store.Task) bool {
		return earlier.Kind == New && (earlier.Stage == StagePlaced || earlier.Stage == stagePaused) && earlier.Seq < task.Seq &&
			(task.Directory == "" || task.Directory == earlier.Directory)
	})
}

// chooseFor makes the session of a person's task current as soon as it is
// known, so that the next message follows it however long OpenCode takes.
func chooseFor(tx *change.Tx, task store.Task) {
	if s, known := tx.Sessions.Get(task.Session); known && (task.User != 0 || task.Local) && task.Kind != New {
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
	if !tx.HasChat() || !IsWork(task) && len(places) == 0 {
		report(tx, Result{Task: task, Status: Dropped, Cause: cause})
		return
	}
	task.Stage, places = stageAsking, places[:min(len(places), 20)]
	offered.Put(tx.Tx, places, task.ID)
	report(tx, Result{Task: task, Status: Asking, Cause: cause, Places: places})
}

// AskAgain repeats the question about each task that was set aside, if the message
// that gave the task is out of reach. here is where the person can now be asked.
func AskAgain(tx *change.Tx, here store.Posted) {
	for _, task := range inOrder(tx, func(task store.Task) bool { return task.Stage == stageAsking }) {
		if task.From.Chat != 0 && here.Chat != 0 && (task.From.Chat != here.Chat || task.From.Bot != here.Bot) {
			places, _ := offered.Get(tx.Tx, task.ID)
			task.From = here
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
		task.Agent, task.Directory = places[place-1].Agent, places[place-1].Directory
	}
	task.Stage, task.Wanted, task.Failures = stageUnplaced, tx.Now, 0
	tx.Tasks.Put(id, task)
	Route(tx)
	return true
}

// Discard drops a task that was set aside, and reports whether it still was.
func Discard(tx *change.Tx, id string) bool {
	task, _ := tx.Tasks.Get(id)
	aside := task.Stage == stageAsking || task.Stage == stagePaused
	if aside {
		tx.Tasks.Delete(id)
	}
	return aside
}
