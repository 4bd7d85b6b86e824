package bridge

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

var errNoOpenCode = errors.New("no OpenCode is connected: start `opencode`, and if it runs already, `kirohook setup opencode` and restart it")

// target is where a call from the keyboard or an ACP client goes.
type target struct {
	conn      *connection
	directory string
	// session is zero if the place has none yet.
	session store.Session
}

// reach finds a session's OpenCode, or with no session a working folder's.
// It waits for one that is just connecting.
func (b *Bridge) reach(ctx context.Context, session, directory string) (t target, err error) {
	if real, err := filepath.EvalSymlinks(directory); err == nil && directory != "" {
		directory = real // OpenCode names its folder so.
	}
	ctx, cancel := context.WithTimeout(ctx, returnGrace)
	defer cancel()
	err = errNoOpenCode
	b.awaitWork(ctx, func(c change) bool {
		var p place
		if p, t.session, err = c.locate(session, directory); err != nil {
			// A plugin finds a new bridge within 2 s.
			return !errors.Is(err, errNoOpenCode) || c.Now.Sub(c.began) > returnGrace
		}
		if t.conn, t.directory = c.ready(p.Agent), p.Directory; t.conn == nil {
			err = errNoOpenCode
			agent, known := c.Agents.Get(p.Agent)
			return !known || !c.returning(agent)
		}
		return true
	})
	return t, err
}

func (c change) locate(session, directory string) (place, store.Session, error) {
	if session != "" {
		s, known := c.Sessions.Get(session)
		if !known {
			return place{}, s, fmt.Errorf("no session has the id %q: `kirohook status` lists them", session)
		}
		return place{s.Agent, s.Directory}, s, nil
	}
	all := c.places()
	// The deepest place that holds the folder wins, and among equals the one last chosen.
	var best []place
	for _, p := range all {
		if rel, err := filepath.Rel(p.Directory, directory); err != nil || !filepath.IsLocal(rel) {
			continue
		}
		if len(best) > 0 && len(p.Directory) > len(best[0].Directory) {
			best = nil
		}
		best = append(best, p)
	}
	if len(best) == 0 {
		for _, agent := range c.Agents.Where(func(a state.Agent) bool { return a.Directory == "" && c.returning(a) }) {
			best = append(best, place{agent.ID, directory})
		}
	}
	if len(best) == 0 && len(all) == 1 {
		best = all
	}
	if len(all) == 0 {
		return place{}, store.Session{}, errNoOpenCode
	} else if len(best) == 0 {
		var folders []string
		for _, p := range all {
			folders = append(folders, p.Directory)
		}
		return place{}, store.Session{}, fmt.Errorf("no OpenCode works in %s: start one there, or go to %s", directory, strings.Join(folders, " or "))
	}
	if s, ok := c.lastChosen(func(s store.Session) bool {
		return s.State != state.Gone && slices.Contains(best, place{s.Agent, s.Directory})
	}); ok {
		return place{s.Agent, s.Directory}, s, nil
	}
	return best[0], store.Session{}, nil
}

// through makes one bounded call to the OpenCode of a session or a folder.
func through[T any](ctx context.Context, b *Bridge, session, directory string, call func(context.Context, target) (T, error)) (value T, err error) {
	t, err := b.reach(ctx, session, directory)
	if err != nil {
		return value, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return call(ctx, t)
}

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
