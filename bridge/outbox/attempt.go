package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// parting is how long a call may go on after the outbox is told to stop. Its
// result would otherwise be unknown, and the message sent twice.
const parting = 2 * time.Second

// uploadGrace is how long the upload of a project's file may go on while a card waits.
const uploadGrace = 3 * time.Second

// try is one call to make for a delivery.
type try struct {
	delivery store.Delivery
	message  state.Message
}

// address makes a delivery's next call, or drops it and returns nil.
func (o *Outbox) address(tx *store.Tx, d store.Delivery) *try {
	body := Whole(tx, d.ID)
	parts := body.Parts
	if len(body.Gathered) > 0 {
		parts = []state.Message{o.Lang.Digest(body.Texts)}
	}
	if d.Sent >= len(parts) {
		Drop(tx, "its text is lost", func(other store.Delivery) bool { return other.ID == d.ID })
		return nil
	}
	message := parts[d.Sent]
	message.To = o.To
	message.Key = fmt.Sprintf("kirohook-%d-%d-%d", d.Created.UnixMilli(), d.ID, d.Sent)
	switch {
	case d.To.Chat != o.To.Chat && message.Edit != 0:
		Drop(tx, "it edits a message of another chat or bot", func(other store.Delivery) bool { return other.ID == d.ID })
		return nil
	case d.To.Chat != o.To.Chat:
		message.ReplyTo = 0
	case message.ReplyTo != 0 || message.Edit != 0:
		message.To = d.To
		return &try{d, message}
	}
	return &try{d, o.intoTopic(tx, d, message)}
}

func (o *Outbox) attempt(ctx context.Context, t try) {
	call, cancel := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		o.interrupt(ctx, call, cancel, t)
	}()
	began := time.Now()
	receipt, err := o.Send(call, t.message)
	interrupted := err != nil && call.Err() != nil
	cancel()
	<-ended

	o.Store.Insist(ctx, func(tx *store.Tx) {
		tx.Wake()
		o.keepUndo(tx)
		o.pace.count(began, t.delivery.Class)
		o.sending = false
		// It may have been dropped while the call was under way.
		d, ok := tx.Delivery(t.delivery.ID)
		switch {
		case !ok || !d.Created.Equal(t.delivery.Created):
		case interrupted && d.Class == state.ClassProgress:
			Drop(tx, "it made way for a card", func(other store.Delivery) bool { return other.ID == d.ID })
		case interrupted:
		case err != nil:
			o.failed(tx, d, t.message, asFault(err))
		default:
			o.succeeded(tx, d, t.message, receipt)
		}
	})
}

// interrupt cancels a call soon after ctx ends. For a card that waits, it cancels a
// progress message at once, and a long upload soon, which then starts over.
func (o *Outbox) interrupt(ctx, call context.Context, cancel func(), t try) {
	defer cancel()
	watching := t.delivery.Class == state.ClassProgress
	for {
		var work <-chan struct{}
		var grace <-chan time.Time
		card := false
		if watching {
			_ = o.Store.Update(func(tx *store.Tx) { // It reads memory alone, and cannot fail.
				work = tx.Work()
				card = !o.pace.next(state.ClassCard).After(tx.Now) &&
					len(tx.Outbox(func(d store.Delivery) bool { return d.Class == state.ClassCard && !d.Next.After(tx.Now) })) > 0
			})
		}
		if card {
			return
		} else if t.message.Fetch != nil {
			grace, work = time.After(uploadGrace), nil
		}
		select {
		case <-grace:
			watching = true
		case <-work:
		case <-call.Done():
			return
		case <-ctx.Done():
			wait.For(call, parting)
			return
		}
	}
}

func asFault(err error) *state.Fault {
	if fault, ok := errors.AsType[*state.Fault](err); ok {
		return fault
	}
	return &state.Fault{Cause: err.Error()}
}

func (o *Outbox) succeeded(tx *store.Tx, d store.Delivery, message state.Message, receipt state.Receipt) {
	o.holds, o.suspect, o.topicFailed = 0, false, false
	o.Tried(tx, nil)
	if message.NewTopic != "" {
		o.keepTopic(tx, d.Directory, receipt.Topic)
		return
	}
	if message.Edit == 0 && message.To.Topic != 0 && receipt.Topic == 0 && receipt.Message != 0 {
		o.loseTopic(tx, message.To.Topic)
	}
	d.Sent++
	d.Route, d.Result, d.Next = receipt.Route, receipt.Result, time.Time{}
	if d.Sent == d.Parts {
		d.Attempts++
		d.State, d.Error, d.Latency = state.DeliveryDone, "", max(tx.Now.Sub(d.Created), 0)
	} else if d.Live() {
		d.State, d.Error = state.DeliveryQueued, ""
	}
	tx.PutDelivery(d)
	// The later clock, so that a card never seems older than it is to a message that Telegram dated.
	posted := store.Posted{Message: cmp.Or(message.Edit, receipt.Message), At: later(tx.Now, receipt.Date), Bot: receipt.Bot}
	posted.Chat, posted.Topic = o.To.Chat, receipt.Topic
	o.Delivered(tx, d, message, posted)
}

func (o *Outbox) failed(tx *store.Tx, d store.Delivery, message state.Message, fault *state.Fault) {
	o.Tried(tx, fault)
	if message.NewTopic != "" && fault.After == 0 {
		// The message matters more than its place.
		o.noTopics, o.topicFailed = tx.Now.Add(topicPause), true
		return
	}
	if o.topicFailed {
		// The message fails as its topic did, so it was the link that was at fault.
		o.noTopics, o.topicFailed = time.Time{}, false
	}
	if d.Live() {
		d.Attempts++
		d.Route, d.Result, d.Error, d.Problem = cmp.Or(fault.Route, d.Route), fault.Result, fault.Error(), fault.Problem
		switch {
		case fault.Trouble == state.Unsupported || d.Class == state.ClassProgress:
			d.State = state.DeliveryDropped
		case fault.Trouble == state.Refused:
			// An edit is mostly refused because the person has deleted its message.
			d.State, d.Missed = state.DeliveryFailed, message.Edit == 0
		default:
			d.State, d.Next = state.DeliveryRetrying, tx.Now.Add(delay(d.Attempts))
		}
		tx.PutDelivery(d)
		if limitMissed(tx); o.Failed != nil {
			o.Failed(tx, d, message, fault)
		}
	}
	switch {
	case fault.Trouble == state.Refused || fault.Trouble == state.Unsupported:
		o.suspect = false
	case fault.After > 0:
		o.asked = tx.Now.Add(fault.After)
		o.reschedule(tx, o.asked)
	case fault.Trouble == state.LinkDown || o.suspect:
		o.holds++
		o.hold, o.suspect = tx.Now.Add(delay(o.holds)), false
		o.reschedule(tx, o.hold)
	default:
		o.suspect = true
	}
}
