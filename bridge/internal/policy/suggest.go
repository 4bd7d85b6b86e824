package policy

import (
	"cmp"
	"slices"

	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

const (
	maxSuggestions = 5
	// leastPresses keeps a rule from being made of a coincidence.
	leastPresses = 3
	// maxCandidates bounds the work, which is the candidates times the history.
	maxCandidates = 20
	maxCovered    = 50
)

// Answered is a request that a person answered the same way so many Times, with the Terms that it would meet now.
type Answered struct {
	Request  state.Request
	Terms    Terms
	Times    int
	Rejected bool
	// High says that its card showed a high risk, which may have come from a script that it ran.
	High bool
}

// A precedent is an answered request, taken apart.
type precedent struct {
	Answered
	*subject
	rules []state.Rule
	open  []*shell.Part
}

// Suggest finds the few rules that would have saved the most approvals. Each is one that Always offers for
// one of them, and none would have covered a high risk or any part of a rejected request, in any project.
func Suggest(history []Answered) (suggestions []state.Suggestion) {
	// As in Decide, a fault in reading a model's text must not take the bridge down. What was not read may be a rejection.
	defer func() {
		if recover() != nil {
			suggestions = nil
		}
	}()
	var approved, barred []precedent
	for _, a := range history {
		a.Terms.Folder = cmp.Or(a.Terms.Folder, a.Request.Directory)
		a.Request.Directory = cmp.Or(a.Request.Directory, a.Terms.Folder)
		p := precedent{Answered: a, subject: examine(a.Request, a.Terms)}
		p.rules = p.inScope(a.Terms.Rules)
		_, p.open = p.cover(p.rules)
		if a.Rejected || a.High || p.risk == risk.High {
			barred = append(barred, p)
		} else if _, _, stopped := p.stoppedBy(p.rules); !stopped && len(p.open) > 0 {
			approved = append(approved, p)
		}
	}
	var chosen []state.Rule
	for _, rule := range candidates(approved) {
		if slices.ContainsFunc(barred, func(p precedent) bool { return p.forbids(rule, chosen) }) {
			continue
		}
		var covered, rest []precedent
		for _, p := range approved {
			if p.allowedWith(p.inScope([]state.Rule{rule})) {
				covered = append(covered, p)
			} else {
				rest = append(rest, p)
			}
		}
		if s := suggestion(rule, covered); s.Presses >= leastPresses {
			suggestions, chosen, approved = append(suggestions, s), append(chosen, rule), rest
		}
	}
	slices.SortStableFunc(suggestions, func(a, b state.Suggestion) int { return b.Presses - a.Presses })
	return suggestions[:min(len(suggestions), maxSuggestions)]
}

// candidates are the rules that would each have answered a request alone, the most often offered first.
func candidates(approved []precedent) (rules []state.Rule) {
	offered := map[state.Rule]int{}
	for _, p := range approved {
		offer := p.offer(p.open, p.rules)
		if len(offer) != 1 || offer[0].Risk == string(risk.High) {
			continue
		}
		rule := offer[0]
		rule.Origin, rule.Scope, rule.End, rule.Project = state.FromCard, state.ForProject, "never", p.Terms.Folder
		if offered[rule] == 0 {
			rules = append(rules, rule)
		}
		offered[rule] += p.Times
	}
	slices.SortStableFunc(rules, func(a, b state.Rule) int { return offered[b] - offered[a] })
	return rules[:min(len(rules), maxCandidates)]
}

func (p precedent) allowedWith(more []state.Rule) bool {
	if len(more) == 0 {
		return false
	}
	_, open := p.cover(slices.Concat(p.rules, more))
	return len(open) == 0
}

// forbids reports whether a rejection or a high risk speaks against a rule, which may be added along with others.
func (p precedent) forbids(rule state.Rule, others []state.Rule) bool {
	if p.Rejected {
		// The disk may have changed since, so what its card offered then counts too.
		return slices.Contains(p.Request.Always, rule.Pattern()) || p.spellsOut(rule) ||
			slices.ContainsFunc(p.Parts, func(part *shell.Part) bool { return p.ruleCovers(rule, part) })
	}
	return len(p.open) > 0 && p.allowedWith(slices.Concat(others, []state.Rule{rule}))
}

func suggestion(rule state.Rule, covered []precedent) state.Suggestion {
	s, times := state.Suggestion{Rule: rule}, map[string]int{}
	for _, p := range covered {
		s.Presses += p.Times
		times[p.Request.Command] += p.Times
	}
	for command, n := range times {
		s.Commands = append(s.Commands, state.Covered{Command: command, Times: n})
	}
	slices.SortFunc(s.Commands, func(a, b state.Covered) int { return cmp.Or(b.Times-a.Times, cmp.Compare(a.Command, b.Command)) })
	s.More = max(len(s.Commands)-maxCovered, 0)
	s.Commands = s.Commands[:len(s.Commands)-s.More]
	return s
}
