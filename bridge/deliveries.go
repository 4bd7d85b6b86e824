package bridge

import (
	"fmt"
	"time"

	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Delivery is one delivery, with its whole text.
func (b *Bridge) Delivery(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(c change, d *store.Delivery) error {
		d.Text = outbox.Text(c.Body(id))
		return nil
	})
}

// Retry sends a waiting, failed or dropped delivery now.
func (b *Bridge) Retry(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(c change, d *store.Delivery) error {
		_, open := c.Requests.Get(d.Request)
		newer := c.Outbox(func(other store.Delivery) bool { return d.Slot != "" && other.Slot == d.Slot && other.ID != id })
		switch {
		case d.In || d.State == state.DeliveryDone:
			return fmt.Errorf("delivery %d is done: there is nothing to retry", id)
		case d.Kind == kindCard && !open || len(newer) > 0:
			return fmt.Errorf("delivery %d is out of date, and is not sent", id)
		}
		d.State, d.Held, d.Next = state.DeliveryQueued, false, time.Time{}
		c.PutDelivery(*d)
		c.flush()
		return nil
	})
}

// Drop gives up a delivery that is still to be sent.
func (b *Bridge) Drop(id int64) (state.Delivery, error) {
	return b.withDelivery(id, func(c change, d *store.Delivery) error {
		if !d.Live() && d.State != state.DeliveryFailed {
			return fmt.Errorf("delivery %d is %s already", id, d.State)
		}
		d.State, d.Error = state.DeliveryDropped, "dropped in the dashboard"
		c.PutDelivery(*d)
		return nil
	})
}

func (b *Bridge) withDelivery(id int64, do func(change, *store.Delivery) error) (state.Delivery, error) {
	return decide(b, func(c change) (state.Delivery, error) {
		d, ok := c.Tx.Delivery(id)
		if !ok {
			return state.Delivery{}, fmt.Errorf("there is no delivery %d", id)
		}
		err := do(c, &d)
		return shownDelivery(d), err
	})
}
