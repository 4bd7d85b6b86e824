package bridge

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Send gives OpenCode a task. It is not stored: the caller learns at once whether it was taken.
func (b *Bridge) Send(ctx context.Context, task state.Task) (state.Sent, error) {
	if strings.TrimSpace(task.Text) == "" && len(task.Files) == 0 {
		return state.Sent{}, errors.New("the task is empty")
	}
	return through(ctx, b, task.Session, task.Directory, func(ctx context.Context, t target) (sent state.Sent, err error) {
		e := errand{Task: store.Task{Task: task, ID: rand.Text(), Began: time.Now()}, session: t.session}
		if e.Directory = t.directory; e.session.ID == "" {
			if e.session, err = b.openFor(ctx, t.conn, e.Task); err != nil {
				return sent, err
			}
		}
		if err := t.conn.Prompt(ctx, e.prompt()); err != nil {
			return sent, err
		}
		sent = state.Sent{Session: e.session.Session, Queued: e.session.Busy()}
		_ = b.change(func(c change) { c.choose(c.prompted(t.conn, e.session.ID)) }) // The task is taken, whatever the disk says.
		return sent, nil
	})
}

// Open makes a session in the OpenCode that works in directory.
func (b *Bridge) Open(ctx context.Context, directory string) (state.Session, error) {
	return through(ctx, b, "", directory, func(ctx context.Context, t target) (state.Session, error) {
		s, err := b.openFor(ctx, t.conn, store.Task{Task: state.Task{Directory: t.directory}})
		return s.Session, err
	})
}

// Load finds a session, asking the OpenCode that works in directory if the bridge has not seen it.
func (b *Bridge) Load(ctx context.Context, session, directory string) (state.Session, error) {
	var known store.Session
	b.inMemory(func(c change) { known, _ = c.Sessions.Get(session) })
	if known.ID != "" && known.State != state.Gone {
		t, err := b.reach(ctx, session, "")
		return t.session.Session, err
	}
	return through(ctx, b, "", directory, func(ctx context.Context, t target) (state.Session, error) {
		listing, err := t.conn.List(ctx, []state.Session{{ID: session, Directory: t.directory}})
		if err != nil {
			return state.Session{}, err
		}
		i := slices.IndexFunc(listing.Sessions, func(s state.Session) bool { return s.ID == session && s.State != state.Gone })
		if i < 0 {
			return state.Session{}, fmt.Errorf("OpenCode has no session %q", session)
		}
		return decide(b, func(c change) (state.Session, error) {
			return c.sessionSeen(t.conn, session, listing.Sessions[i]).Session, nil
		})
	})
}

// Choices lists what the OpenCode that works in directory offers.
func (b *Bridge) Choices(ctx context.Context, directory string) (state.Choices, error) {
	return through(ctx, b, "", directory, func(ctx context.Context, t target) (state.Choices, error) {
		return t.conn.Choices(ctx, t.directory)
	})
}

// Stop ends a session's turn.
func (b *Bridge) Stop(ctx context.Context, session string) (state.Session, error) {
	return through(ctx, b, session, "", func(ctx context.Context, t target) (state.Session, error) {
		return t.session.Session, t.conn.Abort(ctx, t.session.Session)
	})
}

// Transcript is a session's last messages, or with its OpenCode gone its last reply.
func (b *Bridge) Transcript(ctx context.Context, session string, limit int) ([]state.Line, error) {
	lines, err := through(ctx, b, session, "", func(ctx context.Context, t target) ([]state.Line, error) {
		return t.conn.Transcript(ctx, t.session.Session, limit)
	})
	return decide(b, func(c change) ([]state.Line, error) {
		if reply, kept := lastReply.Get(c.Tx, session); kept && err != nil {
			return []state.Line{{Text: reply}}, nil
		}
		for i := range lines {
			c.hide(&lines[i].Text)
		}
		return lines, err
	})
}
