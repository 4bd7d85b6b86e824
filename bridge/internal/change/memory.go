package change

// Memory names a map that lasts only as long as the bridge runs. A package
// declares one as a variable, and each bridge has its own contents. A write is
// undone with its change, and wakes the workers.
type Memory[K comparable, V any] struct {
	_ byte // Variables of size zero may share an address, and the address is the name.
}

// All returns the map, which the caller must only read.
func (m *Memory[K, V]) All(tx *Tx) map[K]V {
	if tx.memory == nil {
		tx.memory = map[any]any{}
	}
	if tx.memory[m] == nil {
		tx.memory[m] = map[K]V{}
	}
	return tx.memory[m].(map[K]V)
}

// Get returns the value under a key, or zero.
func (m *Memory[K, V]) Get(tx *Tx, key K) V { return m.All(tx)[key] }

// Put sets the value under a key.
func (m *Memory[K, V]) Put(tx *Tx, key K, value V) {
	m.Delete(tx, key)
	all := m.All(tx)
	all[key] = value
	tx.Undo(func() { delete(all, key) })
	tx.Wake()
}

// Delete removes a key, if it is there.
func (m *Memory[K, V]) Delete(tx *Tx, key K) {
	all := m.All(tx)
	if old, had := all[key]; had {
		delete(all, key)
		tx.Undo(func() { all[key] = old })
		tx.Wake()
	}
}

// DeleteWhere removes the keys that match.
func (m *Memory[K, V]) DeleteWhere(tx *Tx, match func(K) bool) {
	for key := range m.All(tx) {
		if match(key) {
			m.Delete(tx, key)
		}
	}
}
