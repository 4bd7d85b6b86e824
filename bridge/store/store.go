// Package store keeps the bridge's state in SQLite. What is live is also held
// in memory, and a transaction changes both or neither.
package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"kirohook/bridge/state"
)

// Store is an open database. One transaction runs at a time.
type Store struct {
	mu   sync.Mutex
	path string
	tx   Tx
	// changed and work are closed and replaced to wake those who wait.
	changed, work chan struct{}
	failure       error
	setAside      string
}

// Tx is a transaction. Its first error sticks: later calls do nothing and
// return zero values, and Update undoes it all.
type Tx struct {
	Agents   Table[state.Agent]
	Sessions Table[Session]
	// Requests holds the open ones.
	Requests Table[Request]
	Tasks    Table[Task]
	Alarms   Table[Alarm]
	// Now is when the transaction began.
	Now time.Time

	db         *sql.DB
	statements map[string]*sql.Stmt
	outbox     map[int64]Delivery
	store      *Store

	err                     error
	undo, after             []func()
	began, changed, hasWork bool
}

// Update runs change as one transaction.
func (s *Store) Update(change func(*Tx)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	tx := &s.tx
	tx.Now = time.Now()
	tx.err, tx.undo, tx.after = nil, nil, nil
	tx.began, tx.changed, tx.hasWork = false, false, false

	change(tx)
	if tx.began {
		tx.exec("COMMIT")
	}
	if err := tx.err; err != nil {
		return s.abandon(err)
	}
	if tx.began {
		s.failure = nil
	}
	for _, do := range tx.after {
		do()
	}
	s.wake(tx.changed, tx.hasWork)
	return nil
}

func (s *Store) abandon(cause error) error {
	// SQLite has often rolled back by itself, and then this fails harmlessly.
	_, _ = s.tx.db.Exec("ROLLBACK")
	for _, undo := range slices.Backward(s.tx.undo) {
		undo()
	}
	err := fmt.Errorf("the database could not be used: %w", cause)
	if damaged(cause) {
		if err := s.startOver(); err == nil {
			s.wake(true, true)
			return fmt.Errorf("the database was damaged and has been set aside: try again: %w", cause)
		}
	}
	s.wake(s.failure == nil, false)
	s.failure = err
	return err
}

// Insist repeats Update until it succeeds or ctx ends. It is for what has
// already happened outside, and so must be recorded.
func (s *Store) Insist(ctx context.Context, change func(*Tx)) bool {
	for s.Update(change) != nil {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(time.Second):
		}
	}
	return true
}

func (s *Store) wake(changed, work bool) {
	if changed || work {
		close(s.changed)
		s.changed = make(chan struct{})
	}
	if work {
		close(s.work)
		s.work = make(chan struct{})
	}
}

// Changed is closed at the next change of any kind.
func (tx *Tx) Changed() <-chan struct{} { return tx.store.changed }

// Work is closed at the next write or Wake.
func (tx *Tx) Work() <-chan struct{} { return tx.store.work }

// Wake wakes all who wait, for a change that the store cannot see.
func (tx *Tx) Wake() { tx.hasWork = true }

// After runs do if the transaction commits, before any other begins.
func (tx *Tx) After(do func()) { tx.after = append(tx.after, do) }

// Trouble gives the error of the last write, if it failed, and the name under
// which a damaged database was set aside, if one was.
func (tx *Tx) Trouble() (setAside string, failure error) {
	return tx.store.setAside, tx.store.failure
}

func (tx *Tx) fail(err error) bool {
	if tx.err == nil {
		tx.err = err
	}
	return tx.err != nil
}

func (tx *Tx) prepare(query string) *sql.Stmt {
	if tx.err != nil {
		return nil
	}
	statement, ok := tx.statements[query]
	if !ok {
		var err error
		if statement, err = tx.db.Prepare(query); tx.fail(err) {
			return nil
		}
		tx.statements[query] = statement
	}
	return statement
}

// exec begins SQLite's transaction at the first write, so that one which only
// reads or holds never touches the disk. It returns the last row id.
func (tx *Tx) exec(query string, args ...any) int64 {
	if !tx.began {
		tx.began, tx.hasWork = true, true
		tx.exec("BEGIN IMMEDIATE")
	}
	statement := tx.prepare(query)
	if statement == nil {
		return 0
	}
	result, err := statement.Exec(args...)
	if tx.fail(err) {
		return 0
	}
	id, err := result.LastInsertId()
	tx.fail(err)
	return id
}

func (tx *Tx) encode(value any) string {
	doc, err := json.Marshal(value)
	tx.fail(err)
	return string(doc)
}

// query decodes the one JSON column of each row.
func query[T any](tx *Tx, query string, args ...any) []T {
	statement := tx.prepare(query)
	if statement == nil {
		return nil
	}
	rows, err := statement.Query(args...)
	if tx.fail(err) {
		return nil
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var doc sql.RawBytes
		var value T
		if tx.fail(rows.Scan(&doc)) {
			return nil
		}
		if err := json.Unmarshal(doc, &value); err != nil {
			tx.fail(fmt.Errorf("%w: %w", errBadRecord, err))
			return nil
		}
		values = append(values, value)
	}
	tx.fail(rows.Err())
	return values
}

func queryOne[T any](tx *Tx, sql string, args ...any) (value T, ok bool) {
	if values := query[T](tx, sql, args...); len(values) > 0 {
		return values[0], true
	}
	return value, false
}
