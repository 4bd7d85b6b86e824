package store

// Table is a set of live records by id. A record is copied in and out, but its
// slices are shared: replace them, never change them in place.
type Table[T any] struct {
	tx   *Tx
	name string
	rows map[string]T
}

// Get returns a record.
func (t *Table[T]) Get(id string) (T, bool) {
	row, ok := t.rows[id]
	return row, ok
}

// Len counts the records.
func (t *Table[T]) Len() int { return len(t.rows) }

// Where returns the records that match, or all for nil, in no order.
func (t *Table[T]) Where(match func(T) bool) []T {
	var found []T
	for _, row := range t.rows {
		if match == nil || match(row) {
			found = append(found, row)
		}
	}
	return found
}

// Any reports whether a record matches.
func (t *Table[T]) Any(match func(T) bool) bool {
	for _, row := range t.rows {
		if match(row) {
			return true
		}
	}
	return false
}

// Put stores a record.
func (t *Table[T]) Put(id string, row T) {
	t.Hold(id, row)
	t.tx.exec("REPLACE INTO "+t.name+" (id, doc) VALUES (?, ?)", id, t.tx.encode(row))
}

// Hold changes a record in memory alone, for what is not worth a write.
func (t *Table[T]) Hold(id string, row T) {
	keepUndo(t.tx, t.rows, id)
	t.rows[id] = row
}

// Delete removes a record, if it is there.
func (t *Table[T]) Delete(id string) {
	if _, ok := t.rows[id]; ok {
		keepUndo(t.tx, t.rows, id)
		delete(t.rows, id)
		t.tx.exec("DELETE FROM "+t.name+" WHERE id = ?", id)
	}
}

func keepUndo[K comparable, V any](tx *Tx, rows map[K]V, key K) {
	old, had := rows[key]
	tx.changed = true
	tx.Undo(func() {
		if had {
			rows[key] = old
		} else {
			delete(rows, key)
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
	*t = Table[T]{tx, name, map[string]T{}}
	for _, r := range query[row](tx, `SELECT '{"ID":' || json_quote(id) || ',"Doc":' || doc || '}' FROM `+name) {
		t.rows[r.ID] = r.Doc
	}
}

func (t *Table[T]) rewrite() {
	for id, row := range t.rows {
		t.Put(id, row)
	}
}
