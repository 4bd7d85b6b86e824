package bridge

import (
	"context"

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

// Follow subscribes to a session's events, its streamed text among them. The
// channel closes when ctx ends, its OpenCode goes, or the reader falls behind.
func (b *Bridge) Follow(ctx context.Context, session string) (<-chan state.Event, error) {
	t, err := b.reach(ctx, session, "")
	if err != nil {
		return nil, err
	}
	f := &follower{session, t.conn, make(chan state.Event, followBuffer)}
	b.inMemory(func(c change) {
		if c.followers[f] = struct{}{}; c.ready(t.conn.id) != t.conn {
			c.unfollow(f)
			return
		}
		t.conn.Stream(true)
	})
	context.AfterFunc(ctx, func() { b.inMemory(func(c change) { c.unfollow(f) }) })
	return f.events, nil
}

func (c change) publish(event state.Event) {
	for f := range c.followers {
		if f.session != event.Session {
			continue
		}
		select {
		case f.events <- event:
		default:
			c.unfollow(f)
		}
	}
}

func (c change) unfollow(f *follower) {
	if _, following := c.followers[f]; !following {
		return
	}
	delete(c.followers, f)
	close(f.events)
	for other := range c.followers {
		if other.conn == f.conn {
			return
		}
	}
	f.conn.Stream(false)
}

func (c change) dropFollowers(conn *connection) {
	for f := range c.followers {
		if f.conn == conn {
			c.unfollow(f)
		}
	}
}
