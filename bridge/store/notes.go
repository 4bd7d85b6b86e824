package store

import (
	"fmt"
	"time"
)

// Note names a kind of small fact, kept by key for Life, or for ever if that is 0.
type Note[T any] struct {
	Name string
	Life time.Duration
}

// Get returns the fact under a key.
func (n Note[T]) Get(tx *Tx, key ...any) (T, bool) {
	return queryOne[T](tx, "SELECT doc FROM notes WHERE key = ?", n.key(key))
}

// Put stores a fact under a key.
func (n Note[T]) Put(tx *Tx, value T, key ...any) {
	var expires any
	if n.Life > 0 {
		expires = tx.Now.Add(n.Life).UnixMilli()
	}
	tx.exec("REPLACE INTO notes (key, expires, doc) VALUES (?, ?, ?)", n.key(key), expires, tx.encode(value))
}

// Delete forgets the fact under a key.
func (n Note[T]) Delete(tx *Tx, key ...any) {
	tx.exec("DELETE FROM notes WHERE key = ?", n.key(key))
}

func (n Note[T]) key(parts []any) string {
	key := n.Name
	for _, part := range parts {
		key += fmt.Sprint(":", part)
	}
	return key
}
