package bridge

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
		best = c.placesAnywhere(directory)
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
