package bridge

import (
	"fmt"
	"slices"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	kindCard     = "card"
	kindOutcome  = "outcome"
	kindReminder = "reminder"
)

func (c change) card(r store.Request, askAlways bool) []state.Message {
	root, _ := c.Sessions.Get(r.Root)
	card := message.Card{
		Request: r.Request, AskAlways: askAlways, Step: r.Step, Draft: r.Draft,
		Elsewhere: root.Directory != "" && r.Directory != root.Directory,
		Unheard:   r.Kind == state.KindConfirm && r.Session == "" && !c.listeners[r.ID],
	}
	if c.lang == message.Chinese {
		card.Why = r.WhyChinese
	}
	return c.lang.Card(card)
}

// sendCard queues a new card for a request, unless one is on its way.
func (c change) sendCard(r store.Request, delay time.Duration) {
	if !c.hasChat() || len(c.cardsInOutbox(r)) > 0 {
		return
	}
	d := aboutRequest(r, kindCard, state.ClassCard, store.Posted{})
	root, _ := c.Sessions.Get(r.Root)
	d.Directory, d.Slot = root.Directory, "card:"+r.ID
	if delay > 0 {
		d.Next = c.Now.Add(delay)
	}
	c.post(d, c.card(r, false)...)
}

func (c change) cardsInOutbox(r store.Request) []store.Delivery {
	return c.Outbox(func(d store.Delivery) bool { return d.Request == r.ID && d.Slot == "card:"+r.ID })
}

// ensureCards gives a card to each open request that has none in the present chat.
func (c change) ensureCards() {
	for _, r := range c.openRequests(unanswered) {
		if _, has := c.firstCard(r); !has {
			c.sendCard(r, 0)
		}
	}
}

func (c change) firstCard(r store.Request) (store.Posted, bool) {
	if i := slices.IndexFunc(r.Cards, func(card store.Posted) bool { return card.Chat == c.settings.Chat.Chat }); i >= 0 {
		return r.Cards[i], true
	}
	return store.Posted{}, false
}

// cardPosted records a message that holds a request's buttons.
func (c change) cardPosted(id string, card store.Posted) {
	r, known := c.FindRequest(id)
	if !known || slices.ContainsFunc(r.Cards, func(old store.Posted) bool { return old.Chat == card.Chat && old.Message == card.Message }) {
		return
	}
	if r.Outcome != "" {
		c.closeCard(r, card)
		return
	}
	r.Cards = append(slices.Clip(r.Cards), card)
	c.Requests.Put(r.ID, r)
}

// redrawCard changes a card in place. What does not fit goes before it, unless the chat has it already.
func (c change) redrawCard(r store.Request, card store.Posted, askAlways, fresh bool) {
	parts := c.card(r, askAlways)
	if !fresh {
		parts = parts[len(parts)-1:]
	}
	parts[len(parts)-1].Edit = card.Message
	d := aboutRequest(r, kindCard, state.ClassCard, card)
	d.Slot = editSlot(card)
	c.post(d, parts...)
}

// closeCard turns a card into its request's outcome, with no buttons.
func (c change) closeCard(r store.Request, card store.Posted) {
	if card.Message == 0 {
		return
	}
	d := aboutRequest(r, kindOutcome, state.ClassOutcome, card)
	d.Slot = editSlot(card)
	c.post(d, state.Message{HTML: c.lang.Outcome(r.Request), Edit: card.Message})
}

func editSlot(posted store.Posted) string {
	return fmt.Sprint("edit:", posted.Chat, ":", posted.Message)
}

// tellOf says something about an open request, under the answer or else the card.
func (c change) tellOf(r store.Request, html string, silent bool) {
	under := r.Typed
	if under.Message == 0 {
		under, _ = c.firstCard(r)
	}
	c.post(aboutRequest(r, kindReply, state.ClassOutcome, under), state.Message{HTML: html, ReplyTo: under.Message, Silent: silent})
}

// remind mentions a request that still waits, under its card, or sends the card if it has none.
func (c change) remind(r store.Request) {
	switch {
	case r.Answer != nil:
	case len(r.Cards) == 0:
		c.sendCard(r, 0)
	default:
		card := r.Cards[len(r.Cards)-1]
		text := words.Reminder.HTML(c.settings.Lang, message.Duration(c.Now.Sub(r.Asked).Round(time.Second)), words.Safe(message.Entry(r.Request)))
		c.post(aboutRequest(r, kindReminder, state.ClassOutcome, card), state.Message{HTML: text, ReplyTo: card.Message})
	}
}

// resendCards brings the oldest waiting cards to the end of the chat.
func (c change) resendCards(from store.Posted) {
	const most = 5
	open := c.openRequests(unanswered)
	for _, r := range open[:min(len(open), most)] {
		c.sendCard(r, 0)
	}
	if len(open) == 0 {
		c.say(from, words.NothingWaits)
	} else if len(open) > most {
		c.say(from, words.More, len(open)-most)
	}
}
