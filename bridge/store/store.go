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
	"syscall"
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
	failure       error
	setAside      string
}

// Update runs change as one transaction, and returns once that is on the disk.
// Others see it from its commit on, when it already outlives a crash of the
// process: so a card or an answer travels while the disk is still at work, and
// only what the caller confirms afterwards waits for it.
func (s *Store) Update(change func(*Tx)) error {
	wrote, err := s.commit(change)
	if wrote {
		// Those whom the commit woke are queued on this thread, which the flush will block.
		runtime.Gosched()
		s.flush()
	}
	return err
}

// flush does what synchronous=FULL would, outside the lock. SQLite keeps no
// lock on the journal that closing it could drop.
func (s *Store) flush() {
	journal, err := os.OpenFile(s.path+"-wal", os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(syscall.Fsync(int(journal.Fd())), journal.Close())
	}
	// A journal that is gone was folded into the database, which SQLite flushed.
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.failure = fmt.Errorf("the database could not be flushed to the disk: %w", err)
		s.wake(true, false)
	}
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
		if !wait.For(ctx, time.Second) {
			return false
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
