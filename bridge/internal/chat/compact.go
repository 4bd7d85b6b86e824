package chat

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/store"
)

// compactions has, by session, the message that asked for a compaction which has yet to end.
var compactions = store.Note[store.Posted]{Name: "compaction", Life: time.Hour}

// compactionBegun answers "/kiro compact". A short compaction may have ended before OpenCode's answer came.
func compactionBegun(tx *change.Tx, result controls.Result) {
	from := result.Control.From
	if s, _ := tx.Sessions.Get(result.Session.ID); s.Context.Compacted && !s.Busy() && s.Updated.After(result.Session.Updated) {
		Reply(tx, from, s.ID, HTML(tx, words.Compacted, Name(s)))
	} else {
		compactions.Put(tx.Tx, from, s.ID)
		Reply(tx, from, s.ID, HTML(tx, words.Compacting, Name(s)))
	}
}

// compactionEnded tells whoever asked for it in the chat. One that was asked for at the keyboard is no news.
func compactionEnded(tx *change.Tx, s store.Session) {
	if from, asked := compactions.Get(tx.Tx, s.ID); asked {
		compactions.Delete(tx.Tx, s.ID)
		Reply(tx, from, s.ID, HTML(tx, words.Compacted, Name(s)))
	}
}
