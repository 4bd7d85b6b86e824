package inbox

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A bare RUN or REJECT counts only if the one open request's card was this
// old, and no other request had been settled from elsewhere this recently.
const (
	bareCardAge = 2 * time.Second
	bareCalm    = 10 * time.Second
)

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func quiet(r store.Request) bool { return r.Quiet }

// asAnswer tells an answer from a task that happens to start with the same word.
func (in incoming) asAnswer() (message.Typed, bool) {
	typed, ok := message.ReadAnswer(in.Text)
	if !ok || typed.ID != "" || !hasWords(typed.Words) {
		return typed, ok
	}
	if formatted, _ := message.ReadAnswer(in.Markdown); formatted.Decision == typed.Decision && formatted.ID == "" {
		typed.Words = formatted.Words
	}
	if in.ReplyTo == 0 {
		return typed, typed.Decision == state.Reject && len(in.Files) == 0 && !in.foreign() && in.requestWaits()
	}
	if in.subject == (chat.Subject{}) {
		// It may be under a card whose sending seemed to fail.
		return typed, typed.Decision == state.Reject && in.tx.Requests.Any(func(r store.Request) bool { return !r.Quiet })
	}
	r, known := in.tx.FindRequest(in.subject.Request)
	// Under a card that is long settled, "run the tests" is the next task.
	return typed, known && r.Kind != state.KindQuestion && (typed.Decision == state.Reject || r.Outcome == "")
}

func (in incoming) typedAnswer(typed message.Typed) {
	var r store.Request
	var named bool
	switch {
	case typed.Decision == state.Once && typed.Words != "":
		in.say(words.RunAlone)
		return
	case typed.ID != "":
		if r, named = in.tx.FindRequest(typed.ID); !named {
			in.say(words.NoSuchID, typed.ID)
			return
		}
		// An id that differs from the card replied to names two requests, and so none.
		named = in.subject.Request == "" || in.subject.Request == r.ID
	case in.ReplyTo != 0:
		r, named = in.tx.FindRequest(in.subject.Request)
	default:
		r, named = in.bareRequest()
	}
	switch {
	case !named:
		in.askWhich(typed.Decision)
	case typed.Decision == state.Once && r.Outcome == "" && r.Answer == nil && (!chat.ShownAnew(in.tx, r, in.Sent) || typed.ID == "" && in.underOldCard(r)):
		in.say(words.AgainReadNew)
	case typed.Decision == state.Once && r.Outcome == "" && chat.PartlySent(in.tx, r):
		chat.SendCard(in.tx, r, 0) // Its card may have been refused or dropped.
		in.say(words.StillSending)
	case hasWords(typed.Words):
		in.answer(r, state.Answer{Decision: typed.Decision, Message: typed.Words})
	default:
		in.answer(r, state.Answer{Decision: typed.Decision})
	}
}

// underOldCard reports whether the message replies to something from before a request was asked again.
func (in incoming) underOldCard(r store.Request) bool {
	card, _ := chat.FirstCard(in.tx, r)
	return r.Round > 0 && in.ReplyTo != 0 && in.ReplyTo < card.Message
}

// sentBy is when the message was sent, or now if Telegram's clock is ahead of ours.
func (in incoming) sentBy() time.Time {
	return slices.MinFunc([]time.Time{in.Sent, in.tx.Now}, time.Time.Compare)
}

// around lists the requests that are open, or that were shortly before the message was sent.
func (in incoming) around() []store.Request {
	return append(in.tx.Requests.Where(nil), in.tx.SettledSince(in.sentBy().Add(-bareCalm))...)
}

// closedAt is when a request stopped waiting for a person, or zero.
func closedAt(r store.Request) time.Time {
	if r.Answer != nil {
		return r.Answer.At
	}
	return r.Settled
}

func (in incoming) answeredBySender(r store.Request) bool {
	return r.Answer != nil && r.Answer.Place == state.InChat && r.Answer.User == in.User && r.Answer.Via == ""
}

// bareRequest is the one request that an answer with no name can mean, judged
// as things stood when it was sent.
func (in incoming) bareRequest() (meant store.Request, ok bool) {
	if in.Quote != nil {
		return meant, false // It replies to a message of another chat or topic, which may be another machine's card.
	}
	// Telegram rounds a message's time down to the second, so the rule must hold for all of that second.
	from := in.sentBy()
	until := from.Add(time.Second)
	var open []store.Request
	for _, r := range in.around() {
		switch closed := closedAt(r); {
		case r.Quiet, r.Shown().After(until):
		case closed.IsZero() || closed.After(from):
			open = append(open, r)
		case !in.answeredBySender(r) && from.Sub(closed) < bareCalm:
			return meant, false
		}
	}
	if len(open) != 1 {
		return meant, false
	}
	card, has := chat.FirstCard(in.tx, open[0])
	return open[0], has && in.Sent.Sub(card.At) >= bareCardAge
}

func (in incoming) askWhich(decision state.Decision) {
	if open := requests.Unanswered(in.tx); len(open) > 0 {
		word := map[state.Decision]string{state.Once: "RUN ", state.Reject: "REJECT "}[decision]
		in.say(words.Which, word+open[0].ID, chat.RequestLines(in.tx, open))
		return
	}
	text := chat.HTML(in.tx, words.NothingWaits)
	if recent := slices.DeleteFunc(in.tx.SettledSince(in.tx.Now.Add(-10*time.Minute)), quiet); len(recent) > 0 {
		last := slices.MaxFunc(recent, func(a, b store.Request) int { return a.Settled.Compare(b.Settled) })
		text += "\n\n" + chat.Lang(in.tx).Late(last.Request)
	}
	chat.Reply(in.tx, in.here, "", text)
}

// answer gives an answer from the chat, and says so if it did not count.
func (in incoming) answer(r store.Request, a state.Answer) (toast words.Phrase) {
	a.Place, a.By, a.User = state.InChat, in.Name, in.User
	var typed store.Posted
	if in.isMessage() {
		typed = in.here
	}
	switch late, err := requests.Answer(in.tx, r, a, typed); {
	case late:
		return in.tooLate(r)
	case errors.Is(err, requests.ErrUnseen):
		return in.say(words.Unseen)
	case errors.Is(err, requests.ErrOptionsOnly):
		return in.say(words.OptionsOnly)
	case errors.Is(err, requests.ErrNeedsChoice):
		return in.say(words.NeedsChoice)
	case err != nil:
		return in.say(words.OldButton)
	default:
		return words.Taken
	}
}

// tooLate sends a message as well as a toast, since a gateway shows no toast of ours.
func (in incoming) tooLate(r store.Request) words.Phrase {
	chat.Reply(in.tx, in.here, r.Root, chat.Lang(in.tx).Late(r.Request))
	return words.TooLate
}
