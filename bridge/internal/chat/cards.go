package chat

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// RemindAlarm calls Remind.
const RemindAlarm change.Alarm = "remind"

func cardSlot(request string) string { return "card:" + request }

// holdsButtons reports whether a delivery can answer its request.
func holdsButtons(d store.Delivery) bool {
	return d.Kind == KindCard || d.Kind == kindReminder || d.Kind == kindStub
}

func aboutRequest(r store.Request, kind string, class state.Class, under store.Posted) store.Delivery {
	d := about(store.Session{}, kind, class, under)
	d.Request, d.Session = r.ID, r.Root
	return d
}

func requestOpened(tx *change.Tx, fact requests.Opened) {
	var delay time.Duration
	if fact.Request.AtDesk {
		delay = tx.Settings.DeskDelay
	}
	if SendCard(tx, fact.Request, delay); tx.Settings.Remind > 0 {
		RemindAlarm.Set(tx, fact.Request.ID, tx.Settings.Remind)
	}
}

func requestSettled(tx *change.Tx, r store.Request) {
	RemindAlarm.Clear(tx, r.ID)
	if root, _ := tx.Sessions.Get(r.Root); root.Busy() && !ProgressAlarm.IsSet(tx, root.ID) {
		planProgress(tx, root, progressEvery)
	}
	outbox.Drop(tx.Tx, "its request was settled first", func(d store.Delivery) bool { return d.Request == r.ID && holdsButtons(d) })
	for _, card := range r.Cards {
		closeCard(tx, r, card)
	}
	if r.Typed.Message != 0 {
		post(tx, aboutRequest(r, kindOutcome, state.ClassOutcome, r.Typed), state.Message{HTML: Lang(tx).Outcome(r.Request), ReplyTo: r.Typed.Message, Silent: true})
	}
}

// deferOutcomes lets a session's report go ahead of a backlog of replies to typed answers, which it makes old news.
func deferOutcomes(tx *change.Tx, session string) {
	waiting := tx.Outbox(func(d store.Delivery) bool {
		return d.Kind == kindOutcome && d.Class == state.ClassOutcome && d.Session == session
	})
	for _, d := range waiting[:max(len(waiting)-1, 0)] {
		d.Class = state.ClassEdit
		tx.PutDelivery(d)
	}
}

// askedAgain closes a request's cards, and sends one that shows what is at stake now.
func askedAgain(tx *change.Tx, fact requests.AskedAgain) {
	r := fact.Request
	outbox.Drop(tx.Tx, "its request has changed", func(d store.Delivery) bool { return d.Request == r.ID && holdsButtons(d) })
	for _, card := range fact.Before.Cards {
		Supersede(tx, r, card)
	}
	r.AtDesk = r.AtDesk && fact.Before.Answer.Place != state.InChat
	requestOpened(tx, requests.Opened{Request: r})
}

// Supersede takes the buttons off a card that showed an earlier stake.
func Supersede(tx *change.Tx, r store.Request, card store.Posted) {
	if card.Message != 0 {
		post(tx, aboutRequest(r, kindOutcome, state.ClassEdit, card), state.Message{HTML: Lang(tx).Superseded(r.Request), Edit: card.Message})
	}
}

// outdated reports whether a card was drawn before its request was asked again.
func outdated(tx *change.Tx, id string, card state.Message) bool {
	r, _ := tx.Requests.Get(id)
	if r.Round == 0 || len(card.Buttons) == 0 {
		return false
	}
	press, _ := message.ReadPress(card.Buttons[0][0].Data)
	return press.Step != r.Round
}

// ShownAnew reports whether the card of a request's last round was in the chat at a time, which Telegram gives in whole seconds.
func ShownAnew(tx *change.Tx, r store.Request, at time.Time) bool {
	card, has := FirstCard(tx, r)
	return r.Round == 0 || has && at.After(card.At)
}

func drawCard(tx *change.Tx, r store.Request, askAlways bool) []state.Message {
	return Lang(tx).Card(cardOf(tx, r, askAlways))
}

func cardOf(tx *change.Tx, r store.Request, askAlways bool) message.Card {
	root, _ := tx.Sessions.Get(r.Root)
	r.Why = r.RiskWhy().In(tx.Settings.Lang)
	return message.Card{
		Request: r.Request, Offer: r.Offer, AskAlways: askAlways, Step: r.Step, Draft: r.Draft,
		Elsewhere: root.Directory != "" && r.Directory != root.Directory,
		Unheard:   r.Kind == state.KindConfirm && r.Session == "" && !requests.Listeners.Get(tx, r.ID),
	}
}

func queuedCards(tx *change.Tx, r store.Request) []store.Delivery {
	return outbox.InSlot(tx.Tx, cardSlot(r.ID))
}

// SendCard queues a new card for a request, unless one is on its way.
func SendCard(tx *change.Tx, r store.Request, delay time.Duration) {
	if !tx.HasChat() || len(queuedCards(tx, r)) > 0 {
		return
	}
	d := aboutRequest(r, KindCard, state.ClassCard, store.Posted{Bot: presentBot(tx)})
	root, _ := tx.Sessions.Get(r.Root)
	if d.Directory, d.Slot = root.Directory, cardSlot(r.ID); delay > 0 {
		d.Next = tx.Now.Add(delay)
	}
	post(tx, d, drawCard(tx, r, false)...)
}

// EnsureCards gives a card to each waiting request that has none from the present bot in the present chat.
// A task or a paused queue that waits for the person gets new buttons likewise.
func EnsureCards(tx *change.Tx) {
	tasks.AskAgain(tx, presentChat(tx))
	retellSuspensions(tx)
	for _, r := range requests.Unanswered(tx) {
		if _, has := FirstCard(tx, r); !has {
			SendCard(tx, r, 0)
		}
	}
}

// ResendCards brings the oldest waiting cards to the end of the chat.
func ResendCards(tx *change.Tx, from store.Posted) {
	const most = 5
	open := requests.Unanswered(tx)
	for _, r := range open[:min(len(open), most)] {
		SendCard(tx, r, 0)
		// The person is not at the desk after all, so a card that was held back goes now.
		for _, d := range queuedCards(tx, r) {
			d.Next = time.Time{}
			tx.PutDelivery(d)
		}
	}
	if len(open) == 0 {
		Say(tx, from, words.NothingWaits)
	} else if len(open) > most {
		Say(tx, from, words.More, len(open)-most)
	}
}

// FirstCard is a request's oldest card from the present bot in the present chat.
func FirstCard(tx *change.Tx, r store.Request) (store.Posted, bool) {
	for _, card := range r.Cards {
		if reachable(tx, card) && !card.Brief {
			return card, true
		}
	}
	return store.Posted{}, false
}

// PartlySent reports whether the chat has yet to get some of what must be read before a request's card.
func PartlySent(tx *change.Tx, r store.Request) bool {
	_, has := FirstCard(tx, r)
	queued := queuedCards(tx, r)
	// After a stub, a card that is on its way again is likely to fail again.
	stubbed := slices.ContainsFunc(r.Cards, func(card store.Posted) bool { return card.Brief && reachable(tx, card) })
	return !has && (stubbed || len(queued) == 0 || queued[0].Sent < queued[0].Parts-1)
}

// CardPosted records a message that holds a request's buttons, and closes it if the request has settled meanwhile.
func CardPosted(tx *change.Tx, id string, card store.Posted) {
	switch r, known := tx.FindRequest(id); {
	case !known || slices.ContainsFunc(r.Cards, func(old store.Posted) bool { return old.Message == card.Message && reachable(tx, old) }):
	case r.Outcome != "":
		closeCard(tx, r, card)
	default:
		requests.AddCard(tx, r, card)
	}
}

// RedrawCard changes a card in place. With fresh, what does not fit in it is sent before it.
func RedrawCard(tx *change.Tx, r store.Request, card store.Posted, askAlways, fresh bool) {
	parts := drawCard(tx, r, askAlways)
	if !fresh {
		parts = parts[len(parts)-1:]
	}
	parts[len(parts)-1].Edit = card.Message
	post(tx, aboutRequest(r, KindCard, state.ClassCard, card), parts...)
}

// closeCard turns a card into its request's outcome, with no buttons.
func closeCard(tx *change.Tx, r store.Request, card store.Posted) {
	text := Lang(tx).Outcome(r.Request)
	if card.Brief {
		text = Lang(tx).Reminded(r.Request)
	}
	if card.Message != 0 {
		post(tx, aboutRequest(r, kindOutcome, state.ClassEdit, card), state.Message{HTML: text, Edit: card.Message})
	}
}

// tellAnswerer says something about an answer that came from the chat, under that answer or else the card.
func tellAnswerer(tx *change.Tx, r store.Request, silent bool, phrase words.Phrase, arg any) {
	under := r.Typed
	if under.Message == 0 {
		under, _ = FirstCard(tx, r)
	}
	if r.Answer.Place == state.InChat {
		post(tx, aboutRequest(r, kindReply, state.ClassOutcome, under), state.Message{HTML: HTML(tx, phrase, arg), ReplyTo: under.Message, Silent: silent})
	}
}

// Remind mentions a request that still waits, under its card, or sends the card if this chat has none.
func Remind(tx *change.Tx, id string) {
	r, open := tx.Requests.Get(id)
	switch card, has := FirstCard(tx, r); {
	case !open || r.Answer != nil:
	case !has:
		SendCard(tx, r, 0)
	default:
		reminder := Lang(tx).Reminder(cardOf(tx, r, false), tx.Now.Sub(r.Asked).Round(time.Second))
		reminder.ReplyTo = card.Message
		post(tx, aboutRequest(r, kindReminder, state.ClassOutcome, card), reminder)
	}
}
