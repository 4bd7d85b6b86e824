package change

import (
	"iter"

	"kirohook/bridge/internal/indexed"
)

// Rows is a Memory whose values can also be found by an index.
type Rows[V any] struct {
	_ byte // As in Memory, the address is the name.
}

func (r *Rows[V]) in(tx *Tx) *indexed.Map[string, V] {
	if tx.memory == nil {
		tx.memory = map[any]any{}
	}
	if tx.memory[r] == nil {
		tx.memory[r] = &indexed.Map[string, V]{}
	}
	return tx.memory[r].(*indexed.Map[string, V])
}

// Get returns the value with an id, or zero.
func (r *Rows[V]) Get(tx *Tx, id string) V {
	value, _ := r.in(tx).Get(id)
	return value
}

// Under yields the values under a key of an index, in its order. None may change meanwhile.
func (r *Rows[V]) Under(tx *Tx, index *indexed.Index[V], key string) iter.Seq[V] {
	return r.in(tx).Under(index, key)
}

// Put sets the value with an id.
func (r *Rows[V]) Put(tx *Tx, id string, value V) {
	r.Delete(tx, id)
	rows := r.in(tx)
	rows.Put(id, value)
	tx.Undo(func() { rows.Delete(id) })
	tx.Wake()
}

// Delete removes a value, if it is there.
func (r *Rows[V]) Delete(tx *Tx, id string) {
	rows := r.in(tx)
	if old, had := rows.Get(id); had {
		rows.Delete(id)
		tx.Undo(func() { rows.Put(id, old) })
		tx.Wake()
	}
}
