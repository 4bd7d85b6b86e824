// Package store keeps the bridge's state in SQLite. What is live is also held
// in memory, and a transaction changes both or neither.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"kirohook/bridge/internal/wait"
)

// Store is an open database. One transaction runs at a time.
type Store struct {
	mu   sync.Mutex
	path string
	tx   Tx
	// changed and work are closed and replaced to wake those who wait.
	changed, work chan struct{}
	// failure is the last write's error, and flushFailure the last flush's.
	failure      error
	flushFailure atomic.Pointer[error]
	setAside     string
	// files are those that it has open, by their suffix.
	files map[string]os.FileInfo
}

// errNotFlushed marks a change that is in force, but that a power cut could lose.
var errNotFlushed = errors.New("the change was made, but could not be flushed to the disk")

// Update runs change as one transaction, and returns once that is on the disk.
// Others see it from its commit on, when it already outlives a crash of the
// process: so a card or an answer travels while the disk is still at work, and
// only what the caller confirms afterwards waits for it. If the flush fails,
// the change stays in force, and the error says so.
func (s *Store) Update(change func(*Tx)) error {
	wrote, err := s.commit(change)
	if !wrote {
		return err
	}
	// The goroutines that the commit woke are queued on this thread, which the flush will block.
	runtime.Gosched()
	return s.flushed(s.flush())
}

// flush does what synchronous=FULL would, outside the lock. SQLite keeps no
// lock on the journal that closing it could drop.
func (s *Store) flush() error {
	journal, err := os.OpenFile(s.path+"-wal", os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // The journal was folded into the database, which SQLite flushed.
	} else if err != nil {
		return err
	}
	return errors.Join(journal.Sync(), journal.Close())
}

// flushed records the result of a flush, and returns it as Update's error.
func (s *Store) flushed(err error) error {
	if err == nil && s.flushFailure.Load() == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.wake(true, false)
	if err == nil {
		// The system does not write a page again after its flush has failed. So the
		// journal may have a hole, until a checkpoint has copied it into the database.
		_, err = s.tx.db.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	if err == nil {
		s.flushFailure.Store(nil)
		return nil
	}
	err = fmt.Errorf("%w: %w", errNotFlushed, err)
	s.flushFailure.Store(&err)
	return err
}

func (s *Store) commit(change func(*Tx)) (wrote bool, err error) {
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
		return false, s.abandon(err)
	}
	if tx.began {
		s.failure = nil
	}
	for _, do := range tx.after {
		do()
	}
	s.wake(tx.changed, tx.hasWork)
	return tx.began, nil
}

func (s *Store) abandon(cause error) error {
	// SQLite has often rolled back by itself, and then this fails harmlessly.
	_, _ = s.tx.db.Exec("ROLLBACK")
	clear(s.tx.readNotes)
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

// Insist repeats Update until the change is made or ctx ends. It is for what has
// already happened outside, and so must be recorded. A change whose flush failed
// was made, and is not repeated.
func (s *Store) Insist(ctx context.Context, change func(*Tx)) bool {
	for {
		if err := s.Update(change); err == nil || errors.Is(err, errNotFlushed) {
			return true
		}
		if !wait.For(ctx, time.Second) {
			return false
		}
	}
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
