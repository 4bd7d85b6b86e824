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
