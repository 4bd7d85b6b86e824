// Package indexed has a map whose rows can also be found by other keys, in
// order. It keeps the cost of a change from growing with all that is waiting.
package indexed

import (
	"cmp"
	"iter"
	"slices"
)

// An Index is a way to find rows. A package declares one as a variable. A map
// builds it when it is first used there, and from then on keeps it up to date.
type Index[V any] struct {
	// Key gives the key under which a row is found, or false to leave the row out. It must depend on the row alone.
	Key func(*V) (string, bool)
	// Compare, if it is set, orders the rows under one key. Those that it finds equal are in the order of their ids.
	Compare func(a, b *V) int
}

type entry[K cmp.Ordered, V any] struct {
	id  K
	row V
}

// Map holds rows by id. Its zero value is empty.
type Map[K cmp.Ordered, V any] struct {
	entries map[K]*entry[K, V]
	indexes map[*Index[V]]groups[K, V]
}

type groups[K cmp.Ordered, V any] map[string][]*entry[K, V]

// Len counts the rows.
func (m *Map[K, V]) Len() int { return len(m.entries) }

// Get returns a row.
func (m *Map[K, V]) Get(id K) (row V, ok bool) {
	if e, ok := m.entries[id]; ok {
		return e.row, true
	}
	return row, false
}

// Put adds or replaces a row.
func (m *Map[K, V]) Put(id K, row V) {
	if m.Delete(id); m.entries == nil {
		m.entries = map[K]*entry[K, V]{}
	}
	e := &entry[K, V]{id, row}
	m.entries[id] = e
	for index, groups := range m.indexes {
		groups.add(index, e)
	}
}

// Delete removes a row, if it is there.
func (m *Map[K, V]) Delete(id K) {
	if e, ok := m.entries[id]; ok {
		delete(m.entries, id)
		for index, groups := range m.indexes {
			groups.remove(index, e)
		}
	}
}

// All yields every row, in no order.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for id, e := range m.entries {
			if !yield(id, e.row) {
				return
			}
		}
	}
}

// Under yields the rows under a key of an index, in its order. The map must
// not change meanwhile, so a caller that changes rows collects them first.
func (m *Map[K, V]) Under(index *Index[V], key string) iter.Seq[V] {
	group := m.built(index)[key]
	return func(yield func(V) bool) {
		for _, e := range group {
			if !yield(e.row) {
				return
			}
		}
	}
}

// Count counts the rows under a key of an index.
func (m *Map[K, V]) Count(index *Index[V], key string) int { return len(m.built(index)[key]) }

func (m *Map[K, V]) built(index *Index[V]) groups[K, V] {
	if m.indexes == nil {
		m.indexes = map[*Index[V]]groups[K, V]{}
	}
	if m.indexes[index] == nil {
		m.indexes[index] = groups[K, V]{}
		for _, e := range m.entries {
			m.indexes[index].add(index, e)
		}
	}
	return m.indexes[index]
}

func (g groups[K, V]) add(index *Index[V], e *entry[K, V]) {
	key, ok := index.Key(&e.row)
	if !ok {
		return
	}
	at, _ := slices.BinarySearchFunc(g[key], e, func(a, b *entry[K, V]) int {
		if index.Compare == nil {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Or(index.Compare(&a.row, &b.row), cmp.Compare(a.id, b.id))
	})
	g[key] = slices.Insert(g[key], at, e)
}

func (g groups[K, V]) remove(index *Index[V], e *entry[K, V]) {
	key, ok := index.Key(&e.row)
	if !ok {
		return
	}
	// A binary search could miss it. Times that were read from the disk have no
	// monotonic part, so once the clock has been set they are in no strict order with the others.
	at := slices.Index(g[key], e)
	if g[key] = slices.Delete(g[key], at, at+1); len(g[key]) == 0 {
		delete(g, key)
	}
}
