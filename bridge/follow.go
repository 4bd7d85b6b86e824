package bridge

import (
	"context"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
)

// followBuffer is how far a follower may fall behind before it is cut off.
const followBuffer = 4096

// follower reads one session's events as they happen.
type follower struct {
	session string
	conn    *connection
	events  chan state.Event
}

var followers change.Memory[follower, bool]

// Follow subscribes to a session's events, its streamed text among them. The
// channel closes when ctx ends, its OpenCode goes, or the reader falls behind.
func (b *Bridge) Follow(ctx context.Context, session string) (<-chan state.Event, error) {
	t, err := b.locate(ctx, session, "", false)
	if err != nil {
		return nil, err
	}
	f := follower{session, t.conn, make(chan state.Event, followBuffer)}
	b.inMemory(func(tx *change.Tx) {
		followers.Put(tx, f, true)
		f.conn.Stream(true)
		unfollow(tx, func(other follower) bool { return !other.conn.ready(tx) })
	})
	context.AfterFunc(ctx, func() {
		b.inMemory(func(tx *change.Tx) { unfollow(tx, func(other follower) bool { return other == f }) })
	})
	return f.events, nil
}

// publish gives an event to its session's followers, if the change is made.
func publish(tx *change.Tx, event state.Event) {
	unfollow(tx, func(f follower) bool { return len(f.events) == followBuffer })
	for f := range followers.All(tx) {
		if f.session == event.Session {
			tx.After(func() {
				select {
				case f.events <- event:
				default: // It has fallen behind within this one change, and the next event cuts it off.
				}
			})
		}
	}
}

// unfollow cuts off the followers that match, and stops a stream that nobody reads any more.
func unfollow(tx *change.Tx, match func(follower) bool) {
	for f := range followers.All(tx) {
		if match(f) {
			followers.Delete(tx, f)
			read := false
			for other := range followers.All(tx) {
				read = read || other.conn == f.conn
			}
			tx.After(func() { close(f.events); f.conn.Stream(read) })
		}
	}
}
