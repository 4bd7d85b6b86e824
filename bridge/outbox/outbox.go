package outbox

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// maxDelay is the longest wait between tries, unless the other side asks for more.
const maxDelay = 15 * time.Second

// Outbox sends to one chat through one route.
type Outbox struct {
	Store *store.Store
	Send  func(context.Context, state.Message) (state.Receipt, error)
	To    state.Address
	// Topics gives each project a forum topic of its own.
	Topics bool
	// Prepare runs before each choice of what to send, and may rework the queue.
	Prepare func(*store.Tx)
	// Delivered runs in the transaction that records a part as sent. posted.Bot is the receipt's.
	Delivered func(tx *store.Tx, d store.Delivery, part state.Message, posted store.Posted)
	// Tried runs in the transaction that records any try; fault is nil if it worked.
	Tried func(tx *store.Tx, fault *state.Fault)
	// Failed, if set, runs in the transaction that records a part's failed try, with the delivery as that left it.
	Failed func(tx *store.Tx, d store.Delivery, part state.Message, fault *state.Fault)
	// Lang is the language of a digest.
	Lang message.Lang

	memory
}

// memory is what the outbox knows beside the queue. It is guarded by the store's transaction.
type memory struct {
	pace    pace
	sending bool
	// hold stops every message after the link failed. asked is a wait that the
	// other side asked for, which Flush does not cut short.
	hold, asked time.Time
	// holds counts the holds in a row. suspect says that one message has just
	// failed, and that the next will show whether it or the link is at fault.
	holds   int
	suspect bool
	// noTopics is until when no topic is asked for, after one was refused.
	// topicFailed says that this was the last call.
	noTopics    time.Time
	topicFailed bool
}

// keepUndo has the outbox's memory put back if the transaction fails.
func (o *Outbox) keepUndo(tx *store.Tx) {
	before := o.memory
	tx.Undo(func() { o.memory = before })
}

// Run sends until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	for ctx.Err() == nil {
		var next *try
		var wake time.Time
		var work <-chan struct{}
		if !o.Store.Insist(ctx, func(tx *store.Tx) {
			o.keepUndo(tx)
			o.pace.group = o.To.Chat < 0
			o.Prepare(tx)
			next, wake = o.choose(tx)
			work, o.sending = tx.Work(), next != nil
		}) {
			return
		}
		if next != nil {
			o.attempt(ctx, *next)
			continue
		}
		var timer <-chan time.Time
		if !wake.IsZero() {
			timer = time.After(min(time.Until(wake), maxDelay))
		}
		select {
		case <-ctx.Done():
		case <-work:
		case <-timer:
		}
	}
}

// Sending reports, within a transaction, whether a call's result is yet to be recorded.
func (o *Outbox) Sending() bool { return o.sending }

// Flush ends every wait for a retry, as when the link is known to be back.
func (o *Outbox) Flush(tx *store.Tx) {
	o.keepUndo(tx)
	o.hold, o.holds, o.suspect, o.noTopics = time.Time{}, 0, false, time.Time{}
	o.reschedule(tx, later(tx.Now, o.asked))
	tx.Wake()
}

// reschedule gives all failed deliveries the same next try, which restores their order.
func (o *Outbox) reschedule(tx *store.Tx, at time.Time) {
	for _, d := range tx.Outbox(func(d store.Delivery) bool { return d.State == state.DeliveryRetrying }) {
		d.Next = at
		tx.PutDelivery(d)
	}
}

// byClass has the deliveries that are not held back, oldest first.
var byClass = indexed.Index[store.Delivery]{Key: func(d *store.Delivery) (string, bool) { return classKey(d.Class), !d.Held }}

func classKey(class state.Class) string { return strconv.Itoa(int(class)) }

// due lists, in sending order, the oldest delivery of each class that need not wait, or all of them while one
// is suspect. wake is when the first of those that it passed over will be due, or zero.
func (o *Outbox) due(tx *store.Tx) (due []store.Delivery, wake time.Time) {
	for class := range state.ClassEdit + 1 {
		for d := range tx.OutboxUnder(&byClass, classKey(class)) {
			// A try that is further off than any we set means that the clock was put back.
			if d.Next.After(tx.Now) && !d.Created.After(tx.Now) && (d.State == state.DeliveryQueued || d.Next.Sub(tx.Now) <= maxDelay) {
				if wake.IsZero() || d.Next.Before(wake) {
					wake = d.Next
				}
			} else if due = append(due, d); !o.suspect {
				break
			}
		}
	}
	slices.SortStableFunc(due, func(a, b store.Delivery) int { return cmp.Compare(a.Class.Rank(), b.Class.Rank()) })
	return due, wake
}

// choose returns what to send now, or else when to look again: zero for never.
func (o *Outbox) choose(tx *store.Tx) (*try, time.Time) {
	due, wake := o.due(tx)
	if len(due) == 0 && wake.IsZero() {
		return nil, wake
	}
	if hold := later(o.hold, o.asked); hold.After(tx.Now) {
		return nil, hold
	}
	if len(due) == 0 {
		o.suspect = false
		return nil, wake
	}
	// A class that has spent its part of a group's minute does not hold up one that has not.
	var free [state.ClassEdit + 1]time.Time
	for class := range free {
		free[class] = later(o.pace.next(state.Class(class)), tx.Now)
	}
	d := slices.MinFunc(due, func(a, b store.Delivery) int {
		if o.suspect && a.Attempts != b.Attempts {
			return cmp.Compare(a.Attempts, b.Attempts)
		}
		return free[a.Class].Compare(free[b.Class])
	})
	if at := free[d.Class]; at.After(tx.Now) {
		if !wake.IsZero() && wake.Before(at) {
			return nil, wake
		}
		return nil, at
	}
	if next := o.address(tx, d); next != nil {
		return next, wake
	}
	return nil, tx.Now
}

// delay is the wait after the nth failure in a row: 1, 2, 4, 8, then 15 seconds.
func delay(n int) time.Duration {
	return min(time.Second<<min(max(n, 1)-1, 4), maxDelay)
}
