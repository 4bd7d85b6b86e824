// Package outbox sends what the bridge queued: in order, within Telegram's
// pace, and again until it is delivered.
package outbox

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Limit is the most deliveries that wait, cards aside: a card is never given up.
const Limit = 1000

var bySlot = indexed.Index[store.Delivery]{Key: func(d *store.Delivery) (string, bool) { return d.Slot, d.Slot != "" }}

// InSlot lists the live deliveries that share a slot, oldest first.
func InSlot(tx *store.Tx, slot string) []store.Delivery {
	return slices.Collect(tx.OutboxUnder(&bySlot, slot))
}

// Queue adds a delivery to the transaction that causes it.
func Queue(tx *store.Tx, d store.Delivery, body store.Body) store.Delivery {
	if d.Slot != "" {
		missed := slices.DeleteFunc(tx.Missed(), func(old store.Delivery) bool { return old.Slot != d.Slot })
		drop(tx, "replaced by a newer message", append(InSlot(tx, d.Slot), missed...))
	}
	d.State, d.Parts = state.DeliveryQueued, len(body.Parts)
	if d.Created.IsZero() {
		d.Created = tx.Now
	}
	// A card's leading parts come before the message that names it.
	named := body.Parts[0]
	if d.Class == state.ClassCard {
		named = body.Parts[d.Parts-1]
	}
	d.Text = Headline(markup.Plain(named.HTML))
	d = tx.AddDelivery(d, body)
	if tx.Backlog() > Limit && d.Class != state.ClassCard {
		makeRoom(tx)
	}
	return d
}

// makeRoom gives up the oldest delivery of the least class.
func makeRoom(tx *store.Tx) {
	others := tx.Outbox(func(d store.Delivery) bool { return d.Class != state.ClassCard })
	if len(others) <= Limit {
		return
	}
	least := others[len(others)-1].Class
	d := others[slices.IndexFunc(others, func(d store.Delivery) bool { return d.Class == least })]
	d.State, d.Error = state.DeliveryFailed, "the outbox was full. Retry it once the chat is back"
	d.Missed = d.Class != state.ClassEdit && d.Class != state.ClassProgress
	tx.PutDelivery(d)
	limitMissed(tx)
}

// limitMissed lets the oldest failed delivery leave the view once there are too many.
func limitMissed(tx *store.Tx) {
	if missed := tx.Missed(); len(missed) > Limit {
		missed[0].Missed = false
		tx.PutDelivery(missed[0])
	}
}

// Requeue has a delivery sent as soon as may be, whatever became of it.
func Requeue(tx *store.Tx, d store.Delivery) store.Delivery {
	d.State, d.Held, d.Missed, d.Next = state.DeliveryQueued, false, false, time.Time{}
	tx.PutDelivery(d)
	return d
}

// Drop gives up the deliveries that match, of those that are live or that have failed and are still in view.
func Drop(tx *store.Tx, why string, match func(store.Delivery) bool) {
	missed := slices.DeleteFunc(tx.Missed(), func(d store.Delivery) bool { return match != nil && !match(d) })
	drop(tx, why, append(tx.Outbox(match), missed...))
}

func drop(tx *store.Tx, why string, deliveries []store.Delivery) {
	for _, d := range deliveries {
		d.State, d.Error = state.DeliveryDropped, why
		tx.PutDelivery(d)
	}
}

// Headline is the start of a text's first line, for a list.
func Headline(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return message.Clip(line, 120)
}

// Whole is a delivery's body. A digest's has the text of each report that it names.
func Whole(tx *store.Tx, id int64) store.Body {
	body := tx.Body(id)
	for _, report := range body.Gathered {
		if one := tx.Body(report); len(one.Texts) > 0 {
			body.Texts = append(body.Texts, one.Texts...)
		} else {
			body.Texts = append(body.Texts, Text(one))
		}
	}
	return body
}

// Text is all that a delivery says, as plain text.
func Text(body store.Body) string {
	if len(body.Texts) > 0 {
		return strings.Join(body.Texts, "\n\n")
	}
	var texts []string
	for _, part := range body.Parts {
		texts = append(texts, markup.Plain(part.HTML))
		if part.File != nil {
			texts = append(texts, string(part.File.Data))
		}
	}
	return strings.Join(texts, "\n\n")
}
