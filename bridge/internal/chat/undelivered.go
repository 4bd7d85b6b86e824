package chat

import (
	"strconv"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// stubAfter is how many tries of a card's file may fail before a stub goes ahead of it.
const stubAfter = 3

// Failed tells the chat of a delivery that did not reach it, in a short message that may.
func Failed(tx *change.Tx, d store.Delivery, part state.Message, fault *state.Fault) {
	cause := fault.Cause
	if translated := fault.Problem.Cause.In(tx.Settings.Lang); translated != "" {
		cause = translated
	}
	tx.Redact(&cause)
	r, open := tx.Requests.Get(d.Request)
	switch {
	case d.Kind == KindCard:
		stuck := !d.Live() || part.File != nil && fault.Trouble == state.Passing && d.Attempts == stubAfter
		// An edit of a card is no card, and a request that has one already needs no stub.
		if _, has := FirstCard(tx, r); stuck && open && !has {
			stub := aboutRequest(r, kindStub, state.ClassCard, store.Posted{})
			stub.Directory, stub.Slot = d.Directory, "stub:"+r.ID
			post(tx, stub, Lang(tx).Stub(r.Request, cause))
		}
	case d.Kind == kindStub || d.Kind == kindUndelivered:
		// What it tells of stays in view, so its own failure needs nobody's attention.
		if d.State == state.DeliveryFailed {
			d.State = state.DeliveryDropped
			tx.PutDelivery(d)
		}
	case d.Missed && d.State == state.DeliveryFailed:
		notice := about(store.Session{}, kindUndelivered, state.ClassReport, store.Posted{})
		notice.Session, notice.Directory, notice.Slot = d.Session, d.Directory, kindUndelivered
		text := HTML(tx, words.Undelivered, d.Text, cause)
		count, buttons := undeliveredLines(tx)
		post(tx, notice, state.Message{HTML: text + "\n\n" + count, Buttons: buttons, Silent: part.Silent})
	}
}

// undeliveredLines counts the deliveries that nobody has dealt with, and has the buttons that do. Both are empty if there are none.
func undeliveredLines(tx *change.Tx) (string, [][]state.Button) {
	missed := tx.Missed()
	if len(missed) == 0 {
		return "", nil
	}
	// A button stands for these deliveries only, and not for any that fail later.
	newest := strconv.FormatInt(missed[len(missed)-1].ID, 10)
	return HTML(tx, words.UndeliveredCount, len(missed)), [][]state.Button{{
		button(tx, message.Press{Verb: message.Resend, ID: newest}, words.ResendButton),
		button(tx, message.Press{Verb: message.GiveUp, ID: newest}, words.GiveUpButton),
	}}
}

// DealWithUndelivered handles one of those buttons, and reports whether it still stood for anything.
func DealWithUndelivered(tx *change.Tx, from store.Posted, press message.Press) bool {
	newest, _ := strconv.ParseInt(press.ID, 10, 64)
	count, said := 0, words.GaveUp
	for _, d := range tx.Missed() {
		if d.ID > newest {
			break
		}
		if count++; press.Verb == message.Resend {
			said = words.Resending
			outbox.Requeue(tx.Tx, d)
		} else {
			d.State, d.Error = state.DeliveryDropped, "dropped in the chat"
			tx.PutDelivery(d)
		}
	}
	if count > 0 {
		Say(tx, from, said, count)
	}
	return count > 0
}
