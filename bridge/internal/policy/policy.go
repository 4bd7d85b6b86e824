// Package policy decides whether a request goes ahead without a person, under a
// level and the person's own rules. It reads the disk, and runs nothing.
package policy

import (
	"cmp"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/words"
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

func (t Terms) levelIsOn() bool { return t.Level == state.LevelRead || t.Level == state.LevelWork }

// idle reports whether nothing could answer a request.
func (t Terms) idle() bool { return !t.levelIsOn() && len(t.Rules) == 0 }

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
// With LevelOff and no rules it reads nothing from the disk, and makes its Offer from the text alone.
func Decide(r state.Request, terms Terms) (v Verdict) {
	// The text is a model's and the parser is not ours. A fault in reading it must not take the bridge down.
	defer func() {
		if recover() != nil {
			v = Verdict{Action: state.Ask, Why: words.PolicyTooLarge.Text(), Changes: true}
		}
	}()
	return decide(r, terms)
}

func decide(r state.Request, terms Terms) Verdict {
	terms.Folder = cmp.Or(terms.Folder, r.Directory)
	r.Directory = cmp.Or(r.Directory, terms.Folder)
	s := examine(r, terms)
	rules := s.inScope(terms.Rules)
	v := Verdict{Action: state.Ask, Effects: s.Effects, Changes: s.changes()}
	if rule, action, ok := s.stoppedBy(rules); ok {
		v.Action, v.Rules, v.Why = action, []state.Rule{rule}, words.PolicyAskedBy.Text(shown(rule))
		if action == state.Deny {
			v.Why = words.PolicyDeniedBy.Text(shown(rule))
		}
		return v
	}
	used, open := s.cover(rules)
	if len(open) > 0 {
		v.Why, v.Offer = s.whyOpen(open), s.offer(open, rules)
		if terms.idle() {
			v.Why, v.Changes = words.PolicyOff.Text(), true
		}
		return v
	}
	v.Action, v.Rules, v.ReadDisk, v.Loses = state.Allow, used, s.ReadDisk, s.Loses
	switch {
	case len(used) > 0:
		v.Why = words.PolicyAllowedBy.Text(shown(used[0]))
	case s.needsWork():
		v.Why = words.PolicyRoutine.Text()
	default:
		v.Why = words.PolicyOnlyReads.Text()
	}
	return v
}

// Project is the Git worktree that holds a folder, else that folder, with
// symlinks followed. It is empty for the home folder and those above it.
func Project(folder string) string { return places.Project(folder) }

// Within reports whether a clean path is the folder or lies below it. Nothing is within an empty name.
func Within(path, folder string) bool { return places.Within(path, folder) }
