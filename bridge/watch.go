package bridge

import (
	"context"
	"hash/maphash"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// watchEvery is the least time between two states for one watcher.
	watchEvery = 25 * time.Millisecond
	// calmEvery is the least time between two states with the same requests. An agent
	// at work changes the state many times a second, and each state is drawn.
	calmEvery = time.Second
)

// Watch calls send with the present state and after changes, until ctx ends
// or send fails. It holds nothing while send runs, so a slow reader only skips states.
func (b *Bridge) Watch(ctx context.Context, send func(state.Status) error) error {
	seed := maphash.MakeSeed()
	for {
		var status state.Status
		var changed <-chan struct{}
		var sent uint64
		began := time.Now()
		if !b.updateWithRetry(ctx, func(tx *change.Tx) { status, changed, sent = b.status(tx), tx.Changed(), requestsMark(tx, seed) }) {
			return nil
		}
		// A large state is sent less often, so that watching takes a small share of the bridge's time.
		rest := min(max(watchEvery, 10*time.Since(began)), time.Second)
		if err := send(status); err != nil {
			return err
		}
		calm := time.After(calmEvery)
		wait.For(ctx, rest)
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
		for due := false; !due; {
			if !b.updateWithRetry(ctx, func(tx *change.Tx) { due, changed = requestsMark(tx, seed) != sent, tx.Changed() }) {
				return nil
			} else if due {
				break
			}
			select {
			case <-changed:
			case <-calm:
				due = true
			case <-ctx.Done():
				return nil
			}
		}
	}
}

// requestsMark changes when a request starts or stops waiting for a person, is answered, or is asked again.
func requestsMark(tx *change.Tx, seed maphash.Seed) (mark uint64) {
	type standing struct {
		id, phase string
		round     int
	}
	tx.Requests.Any(func(r store.Request) bool {
		if !r.Quiet {
			mark += maphash.Comparable(seed, standing{r.ID, r.Phase, r.Round})
		}
		return false
	})
	return mark
}
