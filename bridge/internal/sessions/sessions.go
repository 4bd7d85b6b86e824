// Package sessions keeps OpenCode's sessions and their turns, knows which one
// is current, and finds the OpenCode that can work in one.
package sessions

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// keptIdle bounds the sessions in which no turn runs.
	keptIdle = 500
	// keptGone is how long a session is remembered after its OpenCode, so
	// that a reply to one of its messages still finds its folder.
	keptGone = 7 * 24 * time.Hour
)

// Renamed is the fact that a session has a new title. OpenCode names a session a moment after its first task.
type Renamed struct{ Session store.Session }

// save stores a session. What changes with each step of a turn is not worth a write.
func save(tx *change.Tx, s store.Session) store.Session {
	tx.Redact(&s.Title, &s.Tool, &s.Problem)
	old, _ := tx.Sessions.Get(s.ID)
	if s.ToDos != nil && s.ToDos != old.ToDos {
		s.ToDos = new(slices.Clone(*s.ToDos))
		for i := range *s.ToDos {
			tx.Redact(&(*s.ToDos)[i].Text)
		}
	}
	old.Context = s.Context
	old.Tool, old.Model, old.Mode, old.Tokens, old.Cost, old.Updated = s.Tool, s.Model, s.Mode, s.Tokens, s.Cost, s.Updated
	if old == s {
		tx.Sessions.Hold(s.ID, s)
	} else {
		tx.Sessions.Put(s.ID, s)
	}
	if old.Title != s.Title {
		tx.Emit(Renamed{s})
	}
	return s
}

// Claim returns a session that an OpenCode is at work in, and so owns from now on. It stores nothing.
func Claim(tx *change.Tx, agent, id string) store.Session {
	s, known := tx.Sessions.Get(id)
	if !known {
		owner, _ := tx.Agents.Get(agent)
		s.ID, s.Directory = id, owner.Directory
	}
	if !known || s.State == state.Gone {
		s.State = state.Idle
	}
	s.Agent, s.Updated = agent, tx.Now
	return s
}

// Seen stores what an OpenCode says about a session.
func Seen(tx *change.Tx, agent, id string, info state.Session) store.Session {
	if _, known := tx.Sessions.Get(id); !known && tx.Sessions.Len() > keptIdle*5/4 {
		Prune(tx)
	}
	return save(tx, merge(Claim(tx, agent, id), info))
}

func merge(s store.Session, info state.Session) store.Session {
	s.Title, s.Directory, s.Parent = cmp.Or(info.Title, s.Title), cmp.Or(info.Directory, s.Directory), cmp.Or(info.Parent, s.Parent)
	s.Model, s.Mode = cmp.Or(info.Model, s.Model), cmp.Or(info.Mode, s.Mode)
	s.Tokens, s.Cost = cmp.Or(info.Tokens, s.Tokens), cmp.Or(info.Cost, s.Cost)
	// OpenCode keeps a list that is done, which Running has dropped here.
	if s.Context = cmp.Or(info.Context, s.Context); info.ToDos.AnyOpen() || s.ToDos != nil || info.State == "" {
		s.ToDos = cmp.Or(info.ToDos, s.ToDos)
	}
	if info.Updated.After(s.Updated) {
		s.Updated = info.Updated
	}
	return s
}

// Root returns the root of a session, which is itself unless it is a subagent's.
func Root(tx *change.Tx, s store.Session) store.Session {
	if above := ancestors(tx, s); len(above) > 0 {
		return above[len(above)-1]
	}
	return s
}

// ancestors lists the sessions above one, its parent first.
func ancestors(tx *change.Tx, s store.Session) (above []store.Session) {
	for range 64 { // The bound is there in case the parents ever form a ring.
		parent, ok := tx.Sessions.Get(s.Parent)
		if !ok {
			break
		}
		s, above = parent, append(above, parent)
	}
	return above
}

// Choose makes a root session the current one.
func Choose(tx *change.Tx, s store.Session) store.Session {
	if current, _ := LastChosen(tx, nil); s.Parent == "" && current.ID != s.ID {
		s.Chosen = current.Chosen + 1
	}
	if _, found := sessionless(tx); found && s.Parent == "" {
		chosenFolder.Delete(tx.Tx)
		vacated.Delete(tx.Tx)
	}
	return save(tx, s)
}

// LastChosen is the matching session that the person last chose or gave a task. nil matches all.
func LastChosen(tx *change.Tx, match func(store.Session) bool) (store.Session, bool) {
	chosen := tx.Sessions.Where(func(s store.Session) bool { return s.Chosen > 0 && (match == nil || match(s)) })
	if len(chosen) == 0 {
		return store.Session{}, false
	}
	return slices.MaxFunc(chosen, func(a, b store.Session) int { return cmp.Compare(a.Chosen, b.Chosen) }), true
}

// Pick keeps a model or a mode for a session's next task, and returns the session, or zero
// if there is none. An empty model or mode changes nothing.
func Pick(tx *change.Tx, id, model, mode string) store.Session {
	s, known := tx.Sessions.Get(id)
	if !known {
		return s
	}
	s.NextModel, s.NextMode = cmp.Or(model, s.NextModel), cmp.Or(mode, s.NextMode)
	return save(tx, s)
}

// TookTask records that a session has taken a task, and with it what Pick kept.
func TookTask(tx *change.Tx, agent, id string) store.Session {
	s := Claim(tx, agent, id)
	s.NextModel, s.NextMode = "", ""
	return save(tx, resume(tx, s))
}

// Newest lists the sessions that match, the last active first.
func Newest(tx *change.Tx, match func(store.Session) bool) []store.Session {
	found := tx.Sessions.Where(match)
	slices.SortFunc(found, func(a, b store.Session) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID)) })
	return found
}

// Roots lists the root sessions whose OpenCode still runs, the last active first.
func Roots(tx *change.Tx) []store.Session {
	return Newest(tx, func(s store.Session) bool { return s.Parent == "" && s.State != state.Gone })
}

// AllRoots lists the root sessions as Roots does, and then those whose OpenCode has gone.
func AllRoots(tx *change.Tx) []store.Session {
	return append(Roots(tx), Newest(tx, func(s store.Session) bool { return s.Parent == "" && s.State == state.Gone })...)
}

// These have the requests that a person has been shown.
var (
	shownBySession = indexed.Index[store.Request]{Key: func(r *store.Request) (string, bool) { return r.Session, !r.Quiet }}
	shownByRoot    = indexed.Index[store.Request]{Key: func(r *store.Request) (string, bool) { return r.Root, !r.Quiet }}
)

// WaitsForPerson reports whether a session, or a subagent of a root session, has an open request that a person has been shown.
func WaitsForPerson(tx *change.Tx, id string) bool {
	return tx.Requests.Count(&shownBySession, id) > 0 || tx.Requests.Count(&shownByRoot, id) > 0
}

// View returns a function that gives a session as people are shown it.
func View(tx *change.Tx) func(store.Session) state.Session {
	current, _ := Current(tx)
	return func(s store.Session) state.Session {
		if s.Busy() && WaitsForPerson(tx, s.ID) {
			s.State = state.Waiting
		}
		s.Current = s.ID == current.ID
		return s.Session
	}
}

// Prune forgets the oldest sessions in which nothing runs.
func Prune(tx *change.Tx) {
	current, _ := LastChosen(tx, nil)
	for i, s := range Newest(tx, func(s store.Session) bool { return !s.Busy() && s.ID != current.ID }) {
		if i >= keptIdle || s.State == state.Gone && tx.Now.Sub(s.Updated) > keptGone {
			tx.Sessions.Delete(s.ID)
		}
	}
}
