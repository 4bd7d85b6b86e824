package bridge

import (
	"cmp"
	"fmt"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Delivery is one delivery, with its whole text.
func (b *Bridge) Delivery(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(tx *change.Tx, d *store.Delivery) error {
		d.Text = cmp.Or(outbox.Text(outbox.Whole(tx.Tx, id)), d.Text)
		return nil
	})
}

// Retry sends a waiting, failed or dropped delivery now.
func (b *Bridge) Retry(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(tx *change.Tx, d *store.Delivery) error {
		_, open := tx.Requests.Get(d.Request)
		newer := tx.Outbox(func(other store.Delivery) bool { return d.Slot != "" && other.Slot == d.Slot && other.ID != id })
		switch {
		case d.In || d.State == state.DeliveryDone:
			return fmt.Errorf("delivery %d is done: there is nothing to retry", id)
		case d.Kind == chat.KindCard && !open || len(newer) > 0:
			return fmt.Errorf("delivery %d is out of date, and is not sent", id)
		}
		*d = outbox.Requeue(tx.Tx, *d)
		flush(tx)
		return nil
	})
}

// Drop gives up a delivery that is still to be sent.
func (b *Bridge) Drop(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(tx *change.Tx, d *store.Delivery) error {
		if !d.Live() && d.State != state.DeliveryFailed {
			return fmt.Errorf("delivery %d is %s already", id, d.State)
		}
		d.State, d.Error = state.DeliveryDropped, "dropped in the dashboard"
		tx.PutDelivery(*d)
		return nil
	})
}

func (b *Bridge) withDelivery(id int64, do func(*change.Tx, *store.Delivery) error) (state.Delivery, error) {
	return update(b, func(tx *change.Tx) (state.Delivery, error) {
		d, ok := tx.Delivery(id)
		if !ok {
			return state.Delivery{}, fmt.Errorf("there is no delivery %d", id)
		}
		err := do(tx, &d)
		return shownDelivery(d), err
	})
}
