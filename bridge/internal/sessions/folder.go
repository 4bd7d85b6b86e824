package sessions

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/store"
)

// chosenFolder has a project that was made current with no session, until a session is chosen.
var chosenFolder = store.Note[string]{Name: "folder", Life: keptGone}

// ChooseFolder makes a project current in which the next task opens a new session.
func ChooseFolder(tx *change.Tx, directory string) {
	vacated.Delete(tx.Tx)
	chosenFolder.Put(tx.Tx, directory)
}

// sessionless returns the current project if it has no current session.
func sessionless(tx *change.Tx) (directory string, found bool) {
	if directory, found = Vacated(tx); found {
		return directory, true
	}
	return chosenFolder.Get(tx.Tx)
}

// CurrentFolder is the folder of the current project, or empty if there is none.
func CurrentFolder(tx *change.Tx) string {
	if directory, found := sessionless(tx); found {
		return directory
	}
	s, _ := LastChosen(tx, nil)
	return s.Directory
}

// overtaken marks, by their ids, the tasks that still waited for their project when the person turned to another.
var overtaken = store.Note[bool]{Name: "overtaken", Life: keptGone}

// MoveOn records that the person has turned to a project, so that no earlier task for another takes them back.
func MoveOn(tx *change.Tx, directory string) {
	for _, task := range tx.Tasks.Where(func(task store.Task) bool { return task.Directory != "" && task.Directory != directory }) {
		if !Overtaken(tx, task.ID) {
			overtaken.Put(tx.Tx, true, task.ID)
		}
	}
}

// Overtaken reports whether the person has turned to another project since they gave a task.
func Overtaken(tx *change.Tx, task string) bool {
	late, _ := overtaken.Get(tx.Tx, task)
	return late
}

// ChooseFor is Choose for the session of a task. If the person has moved on since they gave
// the task, the session becomes only the one that takes its own project's next task.
func ChooseFor(tx *change.Tx, s store.Session, task string) store.Session {
	if !Overtaken(tx, task) || CurrentFolder(tx) == s.Directory {
		return Choose(tx, s)
	}
	folder := CurrentFolder(tx)
	current, found := Current(tx)
	if s = Choose(tx, s); found {
		Choose(tx, current)
	} else {
		ChooseFolder(tx, folder)
	}
	return s
}
