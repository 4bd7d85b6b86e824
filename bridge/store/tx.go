package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"kirohook/bridge/state"
)

// Tx is a transaction. Its first error sticks: later calls do nothing and
// return zero values, and Update undoes it all.
type Tx struct {
	Agents   Table[state.Agent]
	Sessions Table[Session]
	// Requests holds the open ones.
	Requests Table[Request]
	Tasks    Table[Task]
	Controls Table[Control]
	Alarms   Table[Alarm]
	// Rules holds those that were made from cards.
	Rules    Table[state.Rule]
	Switches Table[Switch]
	Turns    Table[Turn]
	// Gaps are by their project.
	Gaps Table[state.Gap]
	// Now is when the transaction began.
	Now time.Time

	db         *sql.DB
	statements map[string]*sql.Stmt
	outbox     deliveries
	missed     deliveries
	readNotes  map[string]json.RawMessage
	store      *Store

	err                     error
	undo, after             []func()
	began, changed, hasWork bool
}

// Changed is closed at the next change of any kind.
func (tx *Tx) Changed() <-chan struct{} { return tx.store.changed }

// Work is closed at the next write or Wake.
func (tx *Tx) Work() <-chan struct{} { return tx.store.work }

// Wake wakes all who wait, for a change that the store cannot see.
func (tx *Tx) Wake() { tx.hasWork = true }

// After runs do if the transaction commits, before any other begins.
func (tx *Tx) After(do func()) { tx.after = append(tx.after, do) }

// Undo runs do if the transaction fails, to take back a change to memory.
func (tx *Tx) Undo(do func()) { tx.undo = append(tx.undo, do) }

// Trouble gives the error of the last write or flush, if it failed, and the name
// under which a damaged database was set aside, if one was.
func (tx *Tx) Trouble() (setAside string, failure error) {
	if err := tx.store.flushFailure.Load(); err != nil && tx.store.failure == nil {
		return tx.store.setAside, *err
	}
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
