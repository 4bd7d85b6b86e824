package inbox

import (
	"slices"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// requestWaits reports whether a request waits for the person, or did when the message was sent.
func (in incoming) requestWaits() bool {
	return len(requests.Unanswered(in.tx)) > 0 || slices.ContainsFunc(in.around(), func(r store.Request) bool {
		// An answer of their own that we have handled came before this message, whatever the two clocks say.
		return !r.Quiet && !in.answeredBySender(r) && closedAt(r).After(in.Sent)
	})
}

// asYesNo reads a plain yes or no that is meant for a request, and so is no task.
func (in incoming) asYesNo() (state.Decision, bool) {
	decision, ok := message.ReadYesNo(in.Text)
	if !ok || len(in.Files) > 0 || in.subject.IsReport() {
		return "", false
	}
	r, underCard := in.tx.FindRequest(in.subject.Request)
	return decision, in.requestWaits() || underCard && in.Sent.Sub(closedAt(r)) < bareCalm
}

// typedYesNo acts on a plain yes or no. People say yes to many things, so one
// approves only as a reply to the card itself, and never a high risk.
func (in incoming) typedYesNo(decision state.Decision) {
	r, named := in.tx.FindRequest(in.subject.Request)
	onCard := slices.ContainsFunc(r.Cards, func(card store.Posted) bool {
		return !card.Brief && card.Message == in.ReplyTo && card.Chat == in.here.Chat && card.Bot == in.here.Bot
	})
	switch {
	case decision == state.Reject:
		in.typedAnswer(message.Typed{Decision: decision})
	case named && (r.Outcome != "" || r.Answer != nil):
		in.tooLate(r)
	case named && r.Risk == string(risk.High):
		in.say(words.HighTakesRun, r.ID)
	case onCard:
		in.typedAnswer(message.Typed{Decision: decision})
	default:
		in.bringCardsBack()
	}
}

// bringCardsBack is for something that looks like an answer and cannot count as one.
func (in incoming) bringCardsBack() {
	if len(requests.Unanswered(in.tx)) == 0 {
		in.askWhich(state.Once)
		return
	}
	in.say(words.YesIsNotEnough)
	chat.ResendCards(in.tx, in.here)
}
