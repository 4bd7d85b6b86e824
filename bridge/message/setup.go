package message

import (
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// testCard is the card with which set-up tries a chat. No agent asks, and nothing runs.
func (l Lang) testCard(c Card) []state.Message {
	text := paragraphs(l.say(words.TestHeading)+"\n"+l.say(words.SetupTestCard),
		l.say(words.TestExample)+"\n🔴 RUN: <code>"+markup.Code(c.Command)+"</code>", footerOf(c.Request).html())
	return []state.Message{{HTML: text, OneWay: paragraphs(l.say(words.TestHeading), l.atKeyboard()), Buttons: l.cardButtons(c)}}
}

// testOutcome is what that card becomes. Either button proves the way back.
func (l Lang) testOutcome(r state.Request) string {
	if r.Answer != nil && r.Answer.Place == state.InChat {
		return l.say(words.TestPassed)
	}
	return l.say(words.TestUntried)
}
