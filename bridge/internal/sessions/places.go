package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// ErrNoOpenCode is why something that needs an OpenCode cannot be done now.
var ErrNoOpenCode = errors.New("no OpenCode is connected: start `opencode`, and if it runs already, `kirohook setup opencode` and restart it")

// Place is somewhere that a task can run: a folder in an OpenCode.
type Place struct {
	Agent     string `json:"agent"`
	Directory string `json:"directory"`
}

// Places lists where tasks can run. An OpenCode that serves every folder
// counts once for each folder that it has sessions in.
func Places(tx *change.Tx) (places []Place) {
	for _, agent := range tx.Agents.Where(func(a state.Agent) bool { return agents.Present(tx, a.ID) }) {
		before := len(places)
		if agent.Directory == "" {
			for _, s := range tx.Sessions.Where(func(s store.Session) bool { return s.Agent == agent.ID && s.Parent == "" }) {
				places = append(places, Place{agent.ID, s.Directory})
			}
		}
		if len(places) == before {
			places = append(places, Place{agent.ID, agent.Directory})
		}
	}
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.Directory, b.Directory), cmp.Compare(a.Agent, b.Agent))
	})
	return slices.Compact(places)
}

// EmptyPlaces lists the places that have no session to choose yet.
func EmptyPlaces(tx *change.Tx) []Place {
	roots := Roots(tx)
	return slices.DeleteFunc(Places(tx), func(p Place) bool {
		return slices.ContainsFunc(roots, func(s store.Session) bool { return p == Place{s.Agent, s.Directory} })
	})
}

// PlacesIn lists the OpenCodes that work in a project's folder, or else those that serve every folder.
func PlacesIn(tx *change.Tx, directory string) []Place {
	places := slices.DeleteFunc(Places(tx), func(p Place) bool { return p.Directory != directory })
	if len(places) == 0 && directory != "" {
		for _, agent := range tx.Agents.Where(func(a state.Agent) bool { return a.Directory == "" && agents.Present(tx, a.ID) }) {
			places = append(places, Place{agent.ID, directory})
		}
	}
	return places
}

// Locate lists where work may go that names a session, a project's folder, both
// or neither. It also returns the session's id, if the work now has one.
func Locate(tx *change.Tx, session, directory string) ([]Place, string) {
	s, known := tx.Sessions.Get(session)
	if session == "" {
		if folder, found := sessionless(tx); found && (directory == "" || directory == folder) && len(PlacesIn(tx, folder)) > 0 {
			return PlacesIn(tx, folder), ""
		}
		s, known = LastChosen(tx, func(s store.Session) bool { return directory == "" || s.Directory == directory })
	}
	if known && s.State != state.Gone {
		// Only its owner will do, which may be at work in it even if it is not connected.
		return []Place{{s.Agent, s.Directory}}, s.ID
	}
	// Work that names a project runs in no other. OpenCodes in one folder share their sessions.
	if places := PlacesIn(tx, cmp.Or(directory, s.Directory)); len(places) > 0 || directory != "" {
		return places, session
	}
	return Places(tx), session
}

// In returns a session by its id, or else the one last chosen in a place, or else zero.
func In(tx *change.Tx, id string, p Place) store.Session {
	s, known := tx.Sessions.Get(id)
	if known {
		return s
	}
	if folder, found := sessionless(tx); !found || folder != p.Directory {
		s, _ = LastChosen(tx, func(s store.Session) bool { return p == Place{s.Agent, s.Directory} && s.State != state.Gone })
	}
	return s
}

// Project finds the deepest folder with an OpenCode that holds a working folder.
// With orOnly or no folder, the only OpenCode will do wherever it works.
func Project(tx *change.Tx, folder string, orOnly bool) (string, error) {
	orOnly = orOnly || folder == ""
	var deepest string
	var all []string
	for _, p := range Places(tx) {
		if rel, err := filepath.Rel(p.Directory, folder); err == nil && filepath.IsLocal(rel) && len(p.Directory) > len(deepest) {
			deepest = p.Directory
		}
		all = append(all, p.Directory)
	}
	switch all = slices.Compact(all); {
	case len(all) == 0:
		return "", ErrNoOpenCode
	case deepest != "" || tx.Agents.Any(func(a state.Agent) bool { return a.Directory == "" && agents.Present(tx, a.ID) }):
		return cmp.Or(deepest, folder), nil
	case orOnly && len(all) == 1:
		return all[0], nil
	default:
		return "", fmt.Errorf("no OpenCode works in %s: start one there, or go to %s", folder, strings.Join(all, " or "))
	}
}
