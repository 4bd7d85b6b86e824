package store

import (
	"cmp"
	"slices"

	"kirohook/bridge/state"
)

// The id is SQLite's to give, so the stored JSON may lack it.
const selectDelivery = "SELECT json_set(doc, '$.id', id) FROM deliveries "

// AddDelivery stores a new delivery and returns it with its id.
func (tx *Tx) AddDelivery(d Delivery, body Body) Delivery {
	d.ID = tx.exec("INSERT INTO deliveries (live, created, doc, body) VALUES (?, ?, ?, ?)",
		d.Live(), d.Created.UnixMilli(), tx.encode(d), tx.encode(body))
	tx.mirror(d)
	return d
}

// PutDelivery stores a change to a delivery.
func (tx *Tx) PutDelivery(d Delivery) {
	tx.exec("UPDATE deliveries SET live = ?, doc = ? WHERE id = ?", d.Live(), tx.encode(d), d.ID)
	tx.mirror(d)
}

func (tx *Tx) mirror(d Delivery) {
	keepUndo(tx, tx.outbox, d.ID)
	if d.Live() {
		tx.outbox[d.ID] = d
	} else {
		delete(tx.outbox, d.ID)
	}
}

// Delivery returns any delivery.
func (tx *Tx) Delivery(id int64) (Delivery, bool) {
	if d, ok := tx.outbox[id]; ok {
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
	// This runs after each write, and a delivery is too large to move about.
	type place struct {
		class state.Class
		id    int64
	}
	var places []place
	for id, d := range tx.outbox {
		if match == nil || match(d) {
			places = append(places, place{d.Class, id})
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.id, b.id)) })
	found := make([]Delivery, len(places))
	for i, p := range places {
		found[i] = tx.outbox[p.id]
	}
	return found
}

// Backlog counts the live deliveries.
func (tx *Tx) Backlog() int { return len(tx.outbox) }

// RecentDeliveries lists the newest deliveries and the oldest live ones, up to
// limit of each, newest first.
func (tx *Tx) RecentDeliveries(limit int) []Delivery {
	return query[Delivery](tx, selectDelivery+`WHERE id IN (
		SELECT * FROM (SELECT id FROM deliveries ORDER BY id DESC LIMIT ?1) UNION
		SELECT * FROM (SELECT id FROM deliveries WHERE live ORDER BY id LIMIT ?1)) ORDER BY id DESC`, limit)
}
