package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// target is where a call from the keyboard or an ACP client goes.
type target struct {
	conn      *connection
	directory string
	// session is the one that the call names, if it names one.
	session store.Session
}

// realPath is a folder as OpenCode names it, with no symlink in it.
func realPath(folder string) string {
	if real, err := filepath.EvalSymlinks(folder); err == nil && folder != "" {
		return real
	}
	return folder
}

// locate finds a session's OpenCode, or with no session a working folder's. It
// waits for one that is just connecting. orOnly is as for sessions.Project.
func (b *Bridge) locate(ctx context.Context, session, folder string, orOnly bool) (t target, err error) {
	folder, err = realPath(folder), sessions.ErrNoOpenCode
	b.awaitFor(ctx, agents.ReturnGrace, func(tx *change.Tx) bool {
		t.session, _ = tx.Sessions.Get(session)
		if t.directory, err = t.session.Directory, nil; session == "" {
			t.directory, err = sessions.Project(tx, folder, orOnly)
		} else if t.session.ID == "" {
			err = noSuchSession(session)
		}
		if err != nil && !errors.Is(err, sessions.ErrNoOpenCode) {
			return true
		}
		places, _ := sessions.Locate(tx, session, t.directory)
		if session == "" && len(places) == 1 && !agents.Present(tx, places[0].Agent) {
			// The caller cannot wait for the owner of the folder's last session, so any other there will do.
			places = sessions.PlacesIn(tx, t.directory)
		}
		if err = sessions.ErrNoOpenCode; len(places) == 0 {
			return tx.Now.Sub(tx.Began) > agents.ReturnGrace // A plugin may be about to find this new bridge.
		}
		if t.conn, t.directory = connections.Get(tx, places[0].Agent), places[0].Directory; t.conn.ready(tx) {
			err = nil
		}
		return err == nil || !agents.Present(tx, places[0].Agent)
	})
	return t, err
}

// callAgent makes one bounded call to the OpenCode of a session or a working folder.
func callAgent[T any](ctx context.Context, b *Bridge, session, folder string, call func(context.Context, target) (T, error)) (value T, err error) {
	t, err := b.locate(ctx, session, folder, false)
	if err != nil {
		return value, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return call(ctx, t)
}

// Open makes a session in the OpenCode that works in directory.
func (b *Bridge) Open(ctx context.Context, directory string) (state.Session, error) {
	return callAgent(ctx, b, "", directory, func(ctx context.Context, t target) (state.Session, error) {
		s, err := b.open(ctx, t.conn, t.directory, "")
		return s.Session, err
	})
}

// Load finds a session, asking the OpenCode that works in directory if the bridge has not seen it.
func (b *Bridge) Load(ctx context.Context, session, directory string) (state.Session, error) {
	var known store.Session
	b.inMemory(func(tx *change.Tx) { known, _ = tx.Sessions.Get(session) })
	if known.ID != "" && known.State != state.Gone {
		t, err := b.locate(ctx, session, "", false)
		if inside, _ := filepath.Rel(t.directory, realPath(directory)); err == nil && directory != "" && !filepath.IsLocal(inside) {
			err = fmt.Errorf("that session works in %s: open that folder, or start a new session in %s", t.directory, directory)
		}
		return t.session.Session, err
	}
	return callAgent(ctx, b, "", directory, func(ctx context.Context, t target) (state.Session, error) {
		listing, err := t.conn.List(ctx, []state.Session{{ID: session, Directory: t.directory}})
		i := slices.IndexFunc(listing.Sessions, func(s state.Session) bool { return s.ID == session && s.State != state.Gone })
		if err != nil || i < 0 {
			return state.Session{}, cmp.Or(err, fmt.Errorf("OpenCode has no session %q", session))
		}
		return update(b, func(tx *change.Tx) (state.Session, error) {
			return sessions.Seen(tx, t.conn.id, session, listing.Sessions[i]).Session, nil
		})
	})
}

// Choices lists what the OpenCode that works in directory offers.
func (b *Bridge) Choices(ctx context.Context, directory string) (state.Choices, error) {
	return callAgent(ctx, b, "", directory, func(ctx context.Context, t target) (state.Choices, error) {
		return t.conn.Choices(ctx, t.directory)
	})
}

// Choose keeps a model or mode for a session's next task, and returns the
// session as that task will find it. An empty one changes nothing.
func (b *Bridge) Choose(session, model, mode string) (state.Session, error) {
	return update(b, func(tx *change.Tx) (state.Session, error) {
		s := sessions.Pick(tx, session, model, mode)
		if s.Model, s.Mode = cmp.Or(s.NextModel, s.Model), cmp.Or(s.NextMode, s.Mode); s.ID == "" {
			return s.Session, fmt.Errorf("there is no session %q: load it again", session)
		}
		return s.Session, nil
	})
}

// Stop ends a session's turn and those of its subagents, and pauses its queue.
func (b *Bridge) Stop(ctx context.Context, session string) (state.Session, error) {
	var waiting []string
	b.inMemory(func(tx *change.Tx) { waiting = tasks.IDs(tx) })
	return callAgent(ctx, b, session, "", func(ctx context.Context, t target) (state.Session, error) {
		return t.session.Session, b.stop(ctx, t.conn, t.session.Session, waiting)
	})
}

// stop is Stop for a known session. waiting has the ids of the tasks that waited when the stop was given.
func (b *Bridge) stop(ctx context.Context, conn *connection, s state.Session, waiting []string) error {
	var subagents []store.Session
	// A stop must work on a full disk too, where it only cannot be kept.
	if _, err := update(b, func(tx *change.Tx) (bool, error) {
		tasks.Stopping(tx, s.ID, waiting)
		subagents = sessions.Halt(tx, s.ID)
		return true, nil
	}); err != nil {
		b.options.Log.Warn("a stop was not stored", "session", s.ID, "error", err)
	}
	// OpenCode is asked even if the session seems idle, since the turn of a task just sent may be starting.
	// The parent goes first, or it would take a subagent's end for a result and go on.
	failed := conn.Abort(ctx, s)
	for _, subagent := range subagents {
		if err := conn.Abort(ctx, subagent.Session); !errors.Is(err, state.ErrNotFound) {
			failed = cmp.Or(failed, err)
		}
	}
	return failed
}

// Transcript is a session's last messages, or with its OpenCode gone its last reply.
func (b *Bridge) Transcript(ctx context.Context, session string, limit int) ([]state.Line, error) {
	lines, err := callAgent(ctx, b, session, "", func(ctx context.Context, t target) ([]state.Line, error) {
		return t.conn.Transcript(ctx, t.session.Session, limit)
	})
	return update(b, func(tx *change.Tx) ([]state.Line, error) {
		if reply, kept := sessions.LastReply.Get(tx.Tx, session); kept && err != nil {
			return []state.Line{{Text: reply}}, nil
		}
		for i := range lines {
			tx.Redact(&lines[i].Text)
		}
		return lines, err
	})
}

// lastReply is the last that the agent said in a session, or empty.
func lastReply(ctx context.Context, conn *connection, s state.Session) (string, error) {
	lines, err := conn.Transcript(ctx, s, 10)
	for _, line := range slices.Backward(lines) {
		if !line.FromUser {
			return line.Text, err
		}
	}
	return "", err
}

func noSuchSession(id string) error {
	return fmt.Errorf("no session has the id %q: `kirohook status` lists them", id)
}
