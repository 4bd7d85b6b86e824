package store

import (
	"cmp"
	"iter"
	"maps"

	"kirohook/bridge/internal/indexed"
)

// Table is a set of live records by id. A record is copied in and out, but its
// slices are shared: replace them, never change them in place.
type Table[T any] struct {
	tx   *Tx
	name string
	rows indexed.Map[string, T]
}

// Get returns a record.
func (t *Table[T]) Get(id string) (T, bool) { return t.rows.Get(id) }

// Len counts the records.
func (t *Table[T]) Len() int { return t.rows.Len() }

// Where returns the records that match, or all for nil, in no order.
func (t *Table[T]) Where(match func(T) bool) []T {
	var found []T
	for _, row := range t.rows.All() {
		if match == nil || match(row) {
			found = append(found, row)
		}
	}
	return found
}

// Any reports whether a record matches.
func (t *Table[T]) Any(match func(T) bool) bool {
	for _, row := range t.rows.All() {
		if match(row) {
			return true
		}
	}
	return false
}

// Under yields the records under a key of an index, in its order. A caller that changes the table collects them first.
func (t *Table[T]) Under(index *indexed.Index[T], key string) iter.Seq[T] {
	return t.rows.Under(index, key)
}

// Count counts the records under a key of an index.
func (t *Table[T]) Count(index *indexed.Index[T], key string) int { return t.rows.Count(index, key) }

// Put stores a record.
func (t *Table[T]) Put(id string, row T) {
	t.Hold(id, row)
	t.tx.exec("REPLACE INTO "+t.name+" (id, doc) VALUES (?, ?)", id, t.tx.encode(row))
}

// Hold changes a record in memory alone, for what is not worth a write.
func (t *Table[T]) Hold(id string, row T) {
	keepUndo(t.tx, &t.rows, id)
	t.rows.Put(id, row)
}

// Delete removes a record, if it is there.
func (t *Table[T]) Delete(id string) {
	if _, ok := t.rows.Get(id); ok {
		keepUndo(t.tx, &t.rows, id)
		t.rows.Delete(id)
		t.tx.exec("DELETE FROM "+t.name+" WHERE id = ?", id)
	}
}

func keepUndo[K cmp.Ordered, V any](tx *Tx, rows *indexed.Map[K, V], key K) {
	old, had := rows.Get(key)
	tx.changed = true
	tx.Undo(func() {
		if had {
			rows.Put(key, old)
		} else {
			rows.Delete(key)
		}
	})
}

// liveTable is a Table of any type.
type liveTable interface {
	load(tx *Tx, name string)
	rewrite()
}

func (tx *Tx) tables() map[string]liveTable {
	return map[string]liveTable{
		"agents": &tx.Agents, "sessions": &tx.Sessions, "requests": &tx.Requests,
		"tasks": &tx.Tasks, "controls": &tx.Controls, "alarms": &tx.Alarms, "rules": &tx.Rules, "switches": &tx.Switches,
		"turns": &tx.Turns, "gaps": &tx.Gaps,
	}
}

func (t *Table[T]) load(tx *Tx, name string) {
	type row struct {
		ID  string
		Doc T
	}
	*t = Table[T]{tx: tx, name: name}
	for _, r := range query[row](tx, `SELECT '{"ID":' || json_quote(id) || ',"Doc":' || doc || '}' FROM `+name) {
		t.rows.Put(r.ID, r.Doc)
	}
}

func (t *Table[T]) rewrite() {
	for id, row := range maps.Collect(t.rows.All()) {
		t.Put(id, row)
	}
}
