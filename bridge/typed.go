package bridge

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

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

// asAnswer tells an answer from a task that happens to start with the same word.
func (c change) asAnswer(in state.Inbound, on subject) (message.Typed, bool) {
	typed, ok := message.ReadAnswer(in.Text)
	if !ok || typed.ID != "" || !hasWords(typed.Words) {
		return typed, ok
	}
	if in.ReplyTo != 0 && on == (subject{}) {
		// It may be under a card whose sending seemed to fail.
		return typed, typed.Decision == state.Reject && c.Requests.Len() > 0
	}
	r, known := c.FindRequest(on.Request)
	if !known || r.Kind == state.KindQuestion {
		return typed, false
	}
	// Under a card that is long settled, "run the tests" is the next task.
	return typed, typed.Decision == state.Reject || r.Outcome == ""
}

func (c change) typedAnswer(in state.Inbound, typed message.Typed, on subject) {
	from := posted(in)
	if typed.Decision == state.Once && typed.Words != "" {
		c.say(from, words.RunAlone)
		return
	}
	var r store.Request
	var named bool
	switch {
	case typed.ID != "":
		if r, named = c.FindRequest(typed.ID); !named {
			c.say(from, words.NoSuchID, typed.ID)
			return
		}
		// An id that differs from the card replied to names two requests, and so none.
		named = on.Request == "" || on.Request == r.ID
	case in.ReplyTo != 0:
		r, named = c.FindRequest(on.Request)
	default:
		r, named = c.bareRequest(in)
	}
	switch {
	case !named:
		c.askWhich(from, typed)
	case typed.Decision == state.Once && r.Outcome == "" && c.partlySent(r):
		c.sendCard(r, 0) // It may have been refused or dropped.
		c.say(from, words.StillSending)
	default:
		answer := state.Answer{Decision: typed.Decision}
		if hasWords(typed.Words) {
			answer.Message = typed.Words
		}
		c.chatAnswer(in, r, answer)
	}
}

// partlySent reports whether the chat has yet to get some of what must be read before the card.
func (c change) partlySent(r store.Request) bool {
	if _, has := c.firstCard(r); has {
		return false
	}
	live := c.cardsInOutbox(r)
	return len(live) == 0 || live[0].Sent < live[0].Parts-1
}

// bareRequest is the one request that an answer with no name can mean, judged
// as things stood when it was sent.
func (c change) bareRequest(in state.Inbound) (meant store.Request, ok bool) {
	// Telegram's times are whole seconds, so it must hold for all of that second.
	from := slices.MinFunc([]time.Time{in.Sent, c.Now}, time.Time.Compare)
	until := from.Add(time.Second)
	var open []store.Request
	for _, r := range append(c.Requests.Where(nil), c.SettledSince(from.Add(-bareCalm))...) {
		closed, own := r.Settled, false
		if r.Answer != nil {
			closed = r.Answer.At
			own = r.Answer.Place == state.InChat && r.Answer.User == in.User && r.Answer.Via == ""
		}
		switch {
		case r.Asked.After(until):
		case closed.IsZero() || closed.After(from):
			open = append(open, r)
		case !own && from.Sub(closed) < bareCalm:
			return meant, false
		}
	}
	if len(open) != 1 {
		return meant, false
	}
	card, has := c.firstCard(open[0])
	return open[0], has && in.Sent.Sub(card.At) >= bareCardAge
}

func (c change) askWhich(from store.Posted, typed message.Typed) {
	open := c.openRequests(unanswered)
	if len(open) == 0 {
		text := words.NothingWaits.HTML(c.settings.Lang)
		if recent := c.SettledSince(c.Now.Add(-10 * time.Minute)); len(recent) > 0 {
			last := slices.MaxFunc(recent, func(a, b store.Request) int { return a.Settled.Compare(b.Settled) })
			text += "\n\n" + c.lang.Late(last.Request)
		}
		c.reply(from, "", text)
		return
	}
	word := "RUN "
	if typed.Decision == state.Reject {
		word = "REJECT "
	}
	c.say(from, words.Which, word+open[0].ID, c.entries(open))
}

// entries lists the first few of some requests.
func (c change) entries(requests []store.Request) words.Safe {
	const most = 10
	var lines []string
	for _, r := range requests[:min(len(requests), most)] {
		lines = append(lines, message.Entry(r.Request))
	}
	if len(requests) > most {
		lines = append(lines, words.More.HTML(c.settings.Lang, len(requests)-most))
	}
	return words.Safe(strings.Join(lines, "\n"))
}

// chatAnswer gives an answer from the chat, and says so if it did not count.
func (c change) chatAnswer(in state.Inbound, r store.Request, a state.Answer) (toast words.Phrase) {
	a.Place, a.By, a.User = state.InChat, in.Name, in.User
	var typed store.Posted
	if in.Kind == state.Typed {
		typed = posted(in)
	}
	late, err := c.answer(r, a, typed)
	switch {
	case late:
		return c.tooLate(in, r)
	case errors.Is(err, errUnseen):
		toast = words.Unseen
	case errors.Is(err, errOptionsOnly):
		toast = words.OptionsOnly
	case errors.Is(err, errNeedsChoice):
		toast = words.NeedsChoice
	case err != nil:
		toast = words.OldButton
	default:
		return words.Taken
	}
	c.say(posted(in), toast)
	return toast
}

// tooLate is a message as well as a toast, since a gateway shows no toast of ours.
func (c change) tooLate(in state.Inbound, r store.Request) words.Phrase {
	c.reply(posted(in), r.Root, c.lang.Late(r.Request))
	return words.TooLate
}
