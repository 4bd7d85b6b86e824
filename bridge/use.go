package bridge

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func (c change) use(from store.Posted, wanted string) {
	if wanted == "" {
		c.listSessions(from, words.Sessions.HTML(c.settings.Lang))
		return
	}
	for _, p := range c.emptyPlaces() {
		if p.shortID() == wanted || strings.EqualFold(state.Project(p.Directory), wanted) {
			task := store.Task{Kind: taskNew, Stage: stagePlaced, Agent: p.Agent, From: from, Wanted: from.At}
			task.Directory = p.Directory
			c.addTask(task)
			return
		}
	}
	if s, found := c.findSession(wanted); found {
		c.choose(s)
		c.reply(from, s.ID, words.Using.HTML(c.settings.Lang, name(s)))
	} else {
		c.listSessions(from, words.NoSuchOne.HTML(c.settings.Lang, wanted))
	}
}

// findSession finds a root session by its id, its project, or a part of its title that only it has.
func (c change) findSession(wanted string) (store.Session, bool) {
	roots := c.liveRoots()
	if i := slices.IndexFunc(roots, func(s store.Session) bool { return strings.EqualFold(shortID(s.ID), wanted) || s.ID == wanted }); i >= 0 {
		return roots[i], true
	}
	inProject := func(s store.Session) bool {
		return s.State != state.Gone && strings.EqualFold(state.Project(s.Directory), wanted)
	}
	if s, ok := c.lastChosen(inProject); ok {
		return s, true
	} else if i := slices.IndexFunc(roots, inProject); i >= 0 {
		return roots[i], true
	}
	roots = slices.DeleteFunc(roots, func(s store.Session) bool {
		return !strings.Contains(strings.ToLower(s.Title), strings.ToLower(wanted))
	})
	if len(roots) != 1 {
		return store.Session{}, false
	}
	return roots[0], true
}

func (c change) liveRoots() []store.Session {
	return c.newestSessions(func(s store.Session) bool { return s.Parent == "" && s.State != state.Gone })
}

// emptyPlaces are the OpenCodes that have no session to choose yet.
func (c change) emptyPlaces() []place {
	roots := c.liveRoots()
	return slices.DeleteFunc(c.places(), func(p place) bool {
		return slices.ContainsFunc(roots, func(s store.Session) bool { return s.Agent == p.Agent && s.Directory == p.Directory })
	})
}

func (p place) shortID() string { return shortID(p.Agent + p.Directory) }
