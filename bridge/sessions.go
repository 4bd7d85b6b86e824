package bridge

import (
	"cmp"
	"hash/fnv"
	"slices"
	"time"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// keptSessions bounds the sessions that are at rest.
	keptSessions = 500
	// keptGone is how long a session is remembered after its OpenCode, so
	// that a reply to one of its messages still finds its folder.
	keptGone = 7 * 24 * time.Hour
)

func merge(s store.Session, info state.Session) store.Session {
	s.Title = cmp.Or(info.Title, s.Title)
	s.Directory = cmp.Or(info.Directory, s.Directory)
	s.Parent = cmp.Or(info.Parent, s.Parent)
	s.Model = cmp.Or(info.Model, s.Model)
	s.Mode = cmp.Or(info.Mode, s.Mode)
	s.Tokens = cmp.Or(info.Tokens, s.Tokens)
	s.Cost = cmp.Or(info.Cost, s.Cost)
	if info.Updated.After(s.Updated) {
		s.Updated = info.Updated
	}
	return s
}

func (c change) sessionSeen(conn *connection, id string, info state.Session) store.Session {
	old, known := c.Sessions.Get(id)
	s := merge(c.owned(conn, id), info)
	c.hide(&s.Title)
	if known && s.Title == old.Title && s.Agent == old.Agent && s.State == old.State && s.Parent == old.Parent {
		c.Sessions.Hold(id, s)
		return s
	}
	c.Sessions.Put(id, s)
	// OpenCode names a session a moment after its first task.
	for _, r := range c.Requests.Where(func(r store.Request) bool { return r.Root == id && r.Title != s.Title }) {
		r.Title = s.Title
		c.Requests.Put(r.ID, r)
	}
	if !known && c.Sessions.Len() > keptSessions*5/4 {
		c.pruneSessions()
	}
	return s
}

func (c change) sessionDeleted(id string) {
	for _, r := range c.openRequests(func(r store.Request) bool { return r.Session == id }) {
		c.settle(r, state.Withdrawn)
	}
	if s, known := c.Sessions.Get(id); known {
		c.rest(s, state.Gone)
		c.Sessions.Delete(id)
	}
}

// root returns the root of a session, which is itself unless it is a subagent's.
func (c change) root(s store.Session) store.Session {
	for range 64 { // A bound, should the parents ever form a ring.
		parent, ok := c.Sessions.Get(s.Parent)
		if !ok {
			break
		}
		s = parent
	}
	return s
}

// choose makes a root session the current one.
func (c change) choose(s store.Session) {
	if s.Parent == "" {
		if current, ok := c.lastChosen(nil); !ok || current.ID != s.ID {
			s.Chosen = current.Chosen + 1
		}
	}
	if old, _ := c.Sessions.Get(s.ID); old.Chosen == s.Chosen && old.Agent == s.Agent && old.NextModel == s.NextModel && old.NextMode == s.NextMode {
		c.Sessions.Hold(s.ID, s)
	} else {
		c.Sessions.Put(s.ID, s)
	}
}

// lastChosen is the matching session that the person last chose or gave a task. Of all, it is the current one.
func (c change) lastChosen(match func(store.Session) bool) (store.Session, bool) {
	chosen := c.Sessions.Where(func(s store.Session) bool { return s.Chosen > 0 && (match == nil || match(s)) })
	if len(chosen) == 0 {
		return store.Session{}, false
	}
	return slices.MaxFunc(chosen, func(a, b store.Session) int { return cmp.Compare(a.Chosen, b.Chosen) }), true
}

// newestSessions lists the sessions that match, the last active first.
func (c change) newestSessions(match func(store.Session) bool) []store.Session {
	sessions := c.Sessions.Where(match)
	slices.SortFunc(sessions, func(a, b store.Session) int {
		return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID))
	})
	return sessions
}

func (c change) pruneSessions() {
	current, _ := c.lastChosen(nil)
	resting := c.newestSessions(func(s store.Session) bool { return !s.Busy() && s.ID != current.ID })
	for i, s := range resting {
		if i >= keptSessions || s.State == state.Gone && c.Now.Sub(s.Updated) > keptGone {
			c.Sessions.Delete(s.ID)
		}
	}
}

// shortID is what the chat calls a session.
func shortID(session string) string {
	if session == "" {
		return ""
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(session)) // A hash's Write never fails.
	return message.ID(hash.Sum64() >> 16)
}

func footer(s store.Session) message.Footer {
	return message.Footer{Project: state.Project(s.Directory), Title: s.Title, ID: shortID(s.ID)}
}

// name is "project · title".
func name(s store.Session) string {
	if s.Title == "" {
		return state.Project(s.Directory)
	}
	return state.Project(s.Directory) + " · " + s.Title
}

// owned returns a session that conn is at work in, and so owns from now on.
func (c change) owned(conn *connection, id string) store.Session {
	s, known := c.Sessions.Get(id)
	if !known {
		agent, _ := c.Agents.Get(conn.id)
		s.ID, s.Directory = id, agent.Directory
	}
	if !known || s.State == state.Gone {
		s.State = state.Idle
	}
	s.Agent, s.Updated = conn.id, c.Now
	return s
}
