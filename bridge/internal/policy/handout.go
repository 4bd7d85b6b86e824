package policy

import (
	"io/fs"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/risk"
)

// A Bar is why a path may not be sent to the chat. The zero Bar is none.
type Bar int

// The bars.
const (
	BarNoProject Bar = iota + 1
	BarOutside
	BarGit
	BarSecret
)

// An Outgoing is a path that the chat has asked for, with its symlinks followed.
type Outgoing struct {
	Bar Bar
	// Path is relative to Project.
	Project, Path string
	// Info is nil if nothing is there, or if there is a Bar.
	Info fs.FileInfo
}

// Outgoings returns a function that judges paths for the chat. A relative path
// starts in a session's folder or, if nothing is there, in its project.
func Outgoings(folder string) func(path string) Outgoing {
	m := places.New(folder, false)
	return func(path string) Outgoing {
		if m.Project == "" {
			return Outgoing{Bar: BarNoProject}
		}
		if path == "~" || strings.HasPrefix(path, "~/") {
			path = m.Home + path[1:]
		}
		p := m.Resolve(places.Folder{Path: folder}, path)
		if fromTop := m.Resolve(places.Folder{Path: m.Project}, path); p.Info == nil && fromTop.Info != nil {
			p = fromTop
		}
		real, inside := places.Below(p.Real, m.Project)
		entry, _ := places.Below(p.Entry, m.Project)
		switch {
		case !inside:
			return Outgoing{Bar: BarOutside}
		case slices.Contains(strings.Split(places.Fold(real+"/"+entry), "/"), ".git"):
			return Outgoing{Bar: BarGit}
		case m.Secret(p) || m.KiroHook(p) || endsAsSecret(real) || endsAsSecret(entry):
			return Outgoing{Bar: BarSecret}
		}
		return Outgoing{Project: m.Project, Path: real, Info: p.Info}
	}
}

// endsAsSecret reports whether any tail of a path would be a credential in the home
// folder. The risk ratings excuse examples/.env and a project's .npmrc, which must not leave the machine.
func endsAsSecret(path string) bool {
	for rest := places.Fold(path); rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		if risk.Secret("~/" + rest) {
			return true
		}
	}
	return false
}
