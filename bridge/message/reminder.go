package message

import (
	"strings"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Reminder mentions a request that still waits, with its card's buttons. It goes under
// the card, and points there for anything that it does not show whole.
func (l Lang) Reminder(c Card, waited time.Duration) state.Message {
	parts := l.Card(c)
	card := parts[len(parts)-1]
	text := card.HTML // A question's options mean nothing without its text.
	if c.Kind != state.KindQuestion {
		text = brief(c.Request) + "\n" + l.say(words.ReminderRisk, c.Risk)
		if c.Diff != "" || c.Stake != nil || c.Unseen != "" || c.Elsewhere || markup.Plain(brief(c.Request)) != markup.Plain(markup.Code(c.Command)) {
			text += "\n" + l.say(words.ReminderMore)
		}
		text = paragraphs(text, footerOf(c.Request).html())
	}
	return state.Message{HTML: l.say(words.Reminder, Duration(waited), words.Safe(text)), Buttons: card.Buttons}
}

// Reminded is what a reminder becomes when its request settles: the outcome's first line, since the card tells the rest.
func (l Lang) Reminded(r state.Request) string {
	r.Command = markup.Short(r.Command, 80)
	first, _, _ := strings.Cut(l.Outcome(r), "\n")
	return first
}
