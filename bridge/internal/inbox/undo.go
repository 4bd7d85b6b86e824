package inbox

import (
	"cmp"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// undo runs "/kiro undo" or "/kiro redo", in the project that a task would go to.
func (in incoming) undo(redo bool) {
	in.wish(state.UndoWish{Directory: cmp.Or(in.task("", "").Directory, sessions.CurrentFolder(in.tx)), Redo: redo})
}

func (in incoming) wish(wanted state.UndoWish) {
	wish := store.Wish{Redo: wanted.Redo, Seal: wanted.Seal, From: in.here}
	if turn, err := undo.Find(in.tx, wanted); err != nil {
		chat.RefuseUndo(in.tx, wish, err)
	} else {
		undo.Wish(in.tx, turn, wish)
	}
}

// undoPressed handles a button about a turn, and reports whether it still stands.
func (in incoming) undoPressed(press message.Press) bool {
	switch turn, _ := in.tx.Turns.Get(press.ID); press.Verb {
	case message.Keep:
		chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, words.UndoKept))
	case message.Waive:
		if !undo.Waive(in.tx, turn.Project) {
			return false
		}
		chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, words.GapWaived, turn.Project))
	default:
		in.wish(state.UndoWish{Turn: press.ID, Redo: press.Verb == message.Redo, Seal: press.Step})
	}
	return true
}
