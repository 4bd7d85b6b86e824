// Package policy decides whether a request goes ahead without a person, under a
// level and the person's own rules. It reads the disk, and runs nothing.
package policy

import (
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// Terms are what a request is judged under.
type Terms struct {
	Level state.Level
	// Rules may be of any scope. Those of other projects and sessions are passed over.
	Rules []state.Rule
	// Risk are the person's own ratings.
	Risk []risk.Rule
	// Folder is the root session's folder, which decides the project.
	Folder string
}

// Verdict is the decision on one request.
type Verdict struct {
	Action state.Action
	// Why says in a few words what decided it.
	Why state.Text
	// Rules are the person's rules that decided it. An Allow with none is the level's alone.
	Rules []state.Rule
	// Effects say what the request would do, a line each.
	Effects []state.Text
	// Changes says that the request may change the disk. That is assumed of all that is not known.
	Changes bool
	// ReadDisk says that an Allow rests on what the disk holds now.
	ReadDisk bool
	// Loses lists the project's existing files that an Allow removes or overwrites by name, as absolute paths.
	Loses []string
	// Offer has the narrowest useful rules that would allow a request that asks, with no ID and
	// no scope. It is empty if no rule can.
	Offer []state.Rule
}

// Decide judges a request. It rates the request itself, and a higher Risk in it counts too.
// With LevelOff and no rules it reads nothing from the disk.
func Decide(r state.Request, terms Terms) Verdict {
	return Verdict{Action: state.Ask, Changes: true}
}

// Project is the Git worktree that holds a folder, else that folder, with
// symlinks followed. It is empty for the home folder and those above it.
func Project(folder string) string {
	return folder
}
