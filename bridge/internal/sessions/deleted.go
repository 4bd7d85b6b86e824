package sessions

import (
	"errors"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// ErrDeleted is why a task for one particular session cannot start.
var ErrDeleted = errors.New("that session was deleted in OpenCode: choose another, or start a new one")

// Deleted is the fact that a session no longer exists.
type Deleted struct{ Session string }

// vacated has the folder of the current session from when that is deleted until another is chosen.
// The next task opens a new session there, since the one chosen before may be about anything.
var vacated = store.Note[string]{Name: "vacated", Life: keptGone}

// Delete forgets a session that OpenCode has deleted.
func Delete(tx *change.Tx, id string) {
	tx.Emit(Deleted{id})
	s, known := tx.Sessions.Get(id)
	if !known {
		return
	}
	if current, _ := Current(tx); current.ID == id {
		vacated.Put(tx.Tx, s.Directory)
	}
	stop(tx, Stopped{Session: s}, state.Gone)
	tx.Sessions.Delete(id)
	Settle(tx, s.Parent)
}

// Vacated returns the folder in which the current session was deleted, if none has taken its place.
func Vacated(tx *change.Tx) (directory string, found bool) { return vacated.Get(tx.Tx) }

// Current returns the session that takes a task which names none.
func Current(tx *change.Tx) (store.Session, bool) {
	if _, none := sessionless(tx); none {
		return store.Session{}, false
	}
	return LastChosen(tx, nil)
}
