// Package reasons words why a turn cannot be undone, for the chat and the terminal alike.
package reasons

import (
	"errors"

	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/store"
)

// Flaw says why a turn has no whole checkpoint, or is nil if it has one.
func Flaw(t store.Turn) error {
	switch {
	case t.Flaw.English != "":
		return words.Because.Err(t.Flaw)
	case t.Late:
		return words.CheckpointLate.Err()
	case t.Overtaken:
		return words.CheckpointOvertaken.Err()
	}
	return nil
}

// Of words an undo's refusal. Any other error stays as it is.
func Of(err error) error {
	refusal, refused := errors.AsType[undo.Refusal](err)
	if !refused {
		return err
	}
	switch refusal.Cause {
	case undo.Forgotten:
		return words.UndoNoCheckpoint.Err(words.CheckpointGone.Text())
	case undo.Flawed:
		return words.UndoNoCheckpoint.Err(Flaw(refusal.Turn))
	case undo.NothingUndone:
		return words.UndoNothingUndone.Err()
	case undo.StillWorking:
		return words.UndoStillWorking.Err(refusal.Where)
	}
	if refusal.Where == "" {
		return words.UndoNoTurn.Err()
	}
	return words.UndoNoTurnIn.Err(refusal.Where)
}
