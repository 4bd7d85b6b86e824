package chat

import (
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/undo/reasons"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// RefuseUndo says why an undo or a redo was not done.
func RefuseUndo(tx *change.Tx, wish store.Wish, err error) {
	phrase := words.UndoRefused
	if wish.Redo {
		phrase = words.RedoRefused
	}
	Say(tx, wish.From, phrase, words.TextOf(reasons.Of(err)))
}

// showUndo answers a wish. What follows a confirmation takes the place of the list that was confirmed.
func showUndo(tx *change.Tx, result undo.Result) {
	u, from, confirmed := result.Undo, result.Wish.From, result.Wish.Seal != 0
	if result.Err != nil {
		RefuseUndo(tx, result.Wish, result.Err)
		return
	}
	parts := Lang(tx).Undo(u, confirmed && !u.Done && u.Count() > 0, tx.Now)
	if last := &parts[len(parts)-1]; u.Done {
		last.Edit = from.Message
	} else {
		last.ReplyTo = from.Message
	}
	turn, _ := tx.Turns.Get(u.Turn)
	s, _ := tx.Sessions.Get(turn.Session)
	post(tx, about(s, kindReply, state.ClassOutcome, from), parts...)
}

// gapOpened says that a project has no checkpoint. It does not ring, since a request that waits because of it will.
func gapOpened(tx *change.Tx, fact undo.GapOpened) {
	notice := state.Message{HTML: HTML(tx, words.GapNotice, fact.Gap.Project, fact.Gap.Why), Silent: true}
	if !fact.Gap.Home {
		notice.HTML += "\n" + HTML(tx, words.GapHolds)
		notice.Buttons = [][]state.Button{{button(tx, message.Press{Verb: message.Waive, ID: fact.Turn.ID}, words.GapButton)}}
	}
	s, _ := tx.Sessions.Get(fact.Turn.Session)
	post(tx, report(s, kindNotice), notice)
}

// keepsButtons reports whether a report has a button that no command can stand in for.
func keepsButtons(part state.Message) bool {
	return slices.ContainsFunc(slices.Concat(part.Buttons...), func(b state.Button) bool {
		press, _ := message.ReadPress(b.Data)
		return press.Verb != message.Undo
	})
}
