package undo

import (
	"fmt"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// tried has the turns whose note an OpenCode has failed to take, until an OpenCode next connects or any turn ends.
var tried change.Memory[string, bool]

// NextNote returns the oldest turn whose session is yet to hear of an undo or a redo, if that session is an OpenCode's.
func NextNote(tx *change.Tx, agent string) (store.Turn, store.Session, bool) {
	untold := liveTurns(tx, func(t store.Turn) bool { return t.Untold != "" && !tried.Get(tx, t.ID) })
	for _, t := range untold {
		if s, _ := tx.Sessions.Get(t.Session); s.Agent == agent && s.State != state.Gone {
			tried.Put(tx, t.ID, true)
			return t, s, true
		}
	}
	return store.Turn{}, store.Session{}, false
}

// Told notes that a turn's session has taken its note.
func Told(tx *change.Tx, told store.Turn) {
	tried.Delete(tx, told.ID)
	if t, _ := tx.Turns.Get(told.ID); t.Untold == told.Untold {
		t.Untold = ""
		tx.Turns.Put(t.ID, t)
	}
}

// retryNotes has the notes that were not taken tried once more.
func retryNotes(tx *change.Tx) { tried.DeleteWhere(tx, func(string) bool { return true }) }

// note is what the agent is told of an undo or a redo.
func note(u state.Undo) string {
	const mostNamed = 50
	text := "[KiroHook] The user has undone the file changes of one of your earlier turns. These files are as they were before that turn:"
	if u.Redo {
		text = "[KiroHook] The user has put back the file changes that they had undone. These files are as you left them in that turn:"
	}
	for _, file := range u.Files[:min(len(u.Files), mostNamed)] {
		if text += fmt.Sprintf("\n- %q", clip.Text(file.Path, 300)); file.Removed {
			text += " (removed)"
		}
	}
	if more := u.Count() - mostNamed; more > 0 {
		text += fmt.Sprintf("\n- and %d more", more)
	}
	return text + "\nCommits and the index were not changed. Read a file again before you edit it, and do not reverse this unless the user asks."
}
