package store

import (
	"cmp"
	"iter"
	"slices"

	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/state"
)

// The id is SQLite's to give, so the stored JSON may lack it.
const selectDelivery = "SELECT json_set(doc, '$.id', id) FROM deliveries "

type deliveries = indexed.Map[int64, Delivery]

var (
	oldestFirst    = indexed.Index[Delivery]{Key: anyDelivery}
	inSendingOrder = indexed.Index[Delivery]{Key: anyDelivery, Compare: func(a, b *Delivery) int { return cmp.Compare(a.Class.Rank(), b.Class.Rank()) }}
)

func anyDelivery(*Delivery) (string, bool) { return "", true }

// AddDelivery stores a new delivery and returns it with its id.
func (tx *Tx) AddDelivery(d Delivery, body Body) Delivery {
	d.ID = tx.exec("INSERT INTO deliveries (live, created, doc, body) VALUES (?, ?, ?, ?)",
		d.Live() || d.inView(), d.Created.UnixMilli(), tx.encode(d), tx.encode(body))
	tx.mirror(d)
	return d
}

// PutDelivery stores a change to a delivery.
func (tx *Tx) PutDelivery(d Delivery) {
	tx.exec("UPDATE deliveries SET live = ?, doc = ? WHERE id = ?", d.Live() || d.inView(), tx.encode(d), d.ID)
	tx.mirror(d)
}

// PutBody replaces a delivery's bulk.
func (tx *Tx) PutBody(id int64, body Body) {
	tx.exec("UPDATE deliveries SET body = ? WHERE id = ?", tx.encode(body), id)
}

// inView reports whether a delivery has failed and waits for a person. Its row counts as live, so it is loaded and never pruned.
func (d Delivery) inView() bool { return d.State == state.DeliveryFailed && d.Missed }

func (tx *Tx) mirror(d Delivery) {
	keepUndo(tx, &tx.outbox, d.ID)
	keepUndo(tx, &tx.missed, d.ID)
	tx.hold(d)
}

func (tx *Tx) hold(d Delivery) {
	tx.outbox.Delete(d.ID)
	tx.missed.Delete(d.ID)
	if d.Live() {
		tx.outbox.Put(d.ID, d)
	} else if d.inView() {
		tx.missed.Put(d.ID, d)
	}
}

// Missed lists the failed deliveries that nobody has dealt with, oldest first.
func (tx *Tx) Missed() []Delivery { return slices.Collect(tx.missed.Under(&oldestFirst, "")) }

// Delivery returns any delivery.
func (tx *Tx) Delivery(id int64) (Delivery, bool) {
	if d, ok := tx.outbox.Get(id); ok {
		return d, true
	}
	return queryOne[Delivery](tx, selectDelivery+"WHERE id = ?", id)
}

// Body returns a delivery's bulk.
func (tx *Tx) Body(id int64) Body {
	body, _ := queryOne[Body](tx, "SELECT body FROM deliveries WHERE id = ?", id)
	return body
}

// Outbox lists the live deliveries that match, or all for nil, in sending order.
func (tx *Tx) Outbox(match func(Delivery) bool) []Delivery {
	found := []Delivery{}
	for d := range tx.outbox.Under(&inSendingOrder, "") {
		if match == nil || match(d) {
			found = append(found, d)
		}
	}
	return found
}

// OutboxUnder yields the live deliveries under a key of an index, as Table.Under does.
func (tx *Tx) OutboxUnder(index *indexed.Index[Delivery], key string) iter.Seq[Delivery] {
	return tx.outbox.Under(index, key)
}

// Backlog counts the live deliveries.
func (tx *Tx) Backlog() int { return tx.outbox.Len() }

// BacklogUnder counts the live deliveries under a key of an index.
func (tx *Tx) BacklogUnder(index *indexed.Index[Delivery], key string) int {
	return tx.outbox.Count(index, key)
}

// RecentDeliveries lists the newest deliveries and the oldest that are live or
// missed, up to limit of each, newest first.
func (tx *Tx) RecentDeliveries(limit int) []Delivery {
	return query[Delivery](tx, selectDelivery+`WHERE id IN (
		SELECT * FROM (SELECT id FROM deliveries ORDER BY id DESC LIMIT ?1) UNION
		SELECT * FROM (SELECT id FROM deliveries WHERE live ORDER BY id LIMIT ?1)) ORDER BY id DESC`, limit)
}
