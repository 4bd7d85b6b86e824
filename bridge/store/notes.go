package store

import (
	"encoding/json"
	"fmt"
	"time"
)

// Note names a kind of small fact, kept by key for Life, or for ever if that is 0.
type Note[T any] struct {
	Name string
	Life time.Duration
}

// Get returns the fact under a key.
func (n Note[T]) Get(tx *Tx, key ...any) (value T, ok bool) {
	doc := tx.noteDoc(n.key(key))
	if doc == nil || tx.err != nil {
		return value, false
	}
	if err := json.Unmarshal(doc, &value); err != nil {
		tx.fail(fmt.Errorf("%w: %w", errBadRecord, err))
		return *new(T), false
	}
	return value, true
}

// noteDoc is a note as it is stored, or nil. Workers read the same few notes after
// each change, so the latest that were read are remembered until they are written.
func (tx *Tx) noteDoc(key string) json.RawMessage {
	const mostNotes, mostBytes = 128, 4 << 10
	doc, known := tx.readNotes[key]
	if known {
		return doc
	}
	doc, _ = queryOne[json.RawMessage](tx, "SELECT doc FROM notes WHERE key = ?", key)
	if tx.readNotes == nil || len(tx.readNotes) >= mostNotes {
		tx.readNotes = map[string]json.RawMessage{}
	}
	if tx.err == nil && len(doc) <= mostBytes {
		tx.readNotes[key] = doc
	}
	return doc
}

// Put stores a fact under a key.
func (n Note[T]) Put(tx *Tx, value T, key ...any) {
	var expires any
	if n.Life > 0 {
		expires = tx.Now.Add(n.Life).UnixMilli()
	}
	delete(tx.readNotes, n.key(key))
	tx.exec("REPLACE INTO notes (key, expires, doc) VALUES (?, ?, ?)", n.key(key), expires, tx.encode(value))
}

// Delete forgets the fact under a key.
func (n Note[T]) Delete(tx *Tx, key ...any) {
	delete(tx.readNotes, n.key(key))
	tx.exec("DELETE FROM notes WHERE key = ?", n.key(key))
}

func (n Note[T]) key(parts []any) string {
	key := n.Name
	for _, part := range parts {
		key += fmt.Sprint(":", part)
	}
	return key
}
