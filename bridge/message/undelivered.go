package message

import (
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Stub stands in for a card that could not be sent. The person has not seen all that would run, so it can only reject.
func (l Lang) Stub(r state.Request, cause string) state.Message {
	mark := "🔴 RUN: "
	if r.Kind == state.KindQuestion {
		mark = "❓ "
	}
	return state.Message{
		HTML:    paragraphs(mark+brief(r), l.say(words.CardUndelivered, cause), footerOf(r).html()),
		Buttons: [][]state.Button{{Press{Verb: Reject, ID: r.ID}.Button("🚫 REJECT")}},
	}
}
