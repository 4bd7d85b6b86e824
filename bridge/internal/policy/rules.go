package policy

import (
	"slices"

	"kirohook/bridge/internal/policy/internal/match"
	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/state"
)

// inScope leaves out the rules of other sessions and projects, and those that OpenCode applies by itself.
func (s *subject) inScope(all []state.Rule) (rules []state.Rule) {
	for _, rule := range all {
		switch {
		case rule.Origin == state.FromOpenCode:
		case (rule.Session != "" || rule.Scope == state.ForSession) && (rule.Session == "" || rule.Session != s.request.Root):
		case (rule.Project != "" || rule.Scope == state.ForProject) && !s.inProject(rule):
		default:
			rules = append(rules, rule)
		}
	}
	return rules
}

func (s *subject) inProject(rule state.Rule) bool {
	m := s.places
	folder, named := m.Real(s.terms.Folder), m.Real(rule.Project)
	if rule.Origin != state.FromCard {
		return places.Within(folder, named) || m.Project != "" && m.Project == places.Project(named) && rule.Action != state.Allow
	}
	if m.Project == "" {
		return named != "" && folder == named
	}
	return places.Within(named, m.Project) && (named == m.Project || places.Project(named) == m.Project)
}

// stoppedBy finds the first deny rule that matches any part, else the first that asks.
func (s *subject) stoppedBy(rules []state.Rule) (rule state.Rule, action state.Action, ok bool) {
	for _, action := range []state.Action{state.Deny, state.Ask} {
		for _, rule := range rules {
			if rule.Action == action && s.caughtBy(rule) {
				return rule, action, true
			}
		}
	}
	// A formatter or an unknown program may or may not change the file that it names, so a person decides.
	for _, rule := range rules {
		if rule.Action != state.Allow && s.catchesAny(rule, s.Named) {
			return rule, state.Ask, true
		}
	}
	return rule, "", false
}

func (s *subject) caughtBy(rule state.Rule) bool {
	switch {
	case rule.Command != "":
		return slices.ContainsFunc(s.calls, match.ParseCommand(rule.Command, rule.Exact, s.places.Home).Catches)
	case rule.Path != "":
		return s.catchesAny(rule, s.Changed)
	}
	return rule.Kind == s.request.Kind && (rule.Target == "" || slices.ContainsFunc(s.Parts, func(p *shell.Part) bool { return s.namesTarget(rule, p) }))
}

func (s *subject) catchesAny(rule state.Rule, changed []places.Place) bool {
	return rule.Path != "" && slices.ContainsFunc(changed, func(p places.Place) bool { return match.CatchesPath(s.places, rule.Path, p) })
}

// namesTarget reports whether a rule for another kind of permission matches a part.
func (s *subject) namesTarget(rule state.Rule, p *shell.Part) bool {
	target, ok := s.targets[p]
	if !ok || rule.Kind != s.request.Kind {
		return false
	}
	// An address with no path is the same as one that ends with a slash.
	return target == rule.Target || !rule.Exact && (rule.Target == "" || match.Wildcard(rule.Target, target) || rule.Kind == "webfetch" && rule.Target == target+"/*")
}

func shown(rule state.Rule) string { return shell.Shorten(rule.Pattern()) }
