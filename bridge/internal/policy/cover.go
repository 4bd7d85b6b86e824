package policy

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/match"
	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// cover lays the level and the allow rules over the parts. It returns the rules that were needed, and the parts that stay open.
func (s *subject) cover(rules []state.Rule) (used []state.Rule, open []*shell.Part) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule state.Rule) bool { return rule.Action != state.Allow })
	for _, p := range s.Parts {
		if s.levelCovers(p) {
			continue
		}
		at := slices.IndexFunc(rules, func(rule state.Rule) bool { return s.ruleCovers(rule, p) })
		if at < 0 {
			open = append(open, p)
		} else if !slices.Contains(used, rules[at]) {
			used = append(used, rules[at])
		}
	}
	// Parts that do nothing by themselves need no rule, but only a level or a rule can allow a request.
	if len(open) == 0 && len(used) == 0 && (!s.terms.levelIsOn() || s.risk == risk.High) {
		open = s.Parts
	}
	if len(open) > 0 {
		if at := slices.IndexFunc(rules, s.spellsOut); at >= 0 {
			return rules[at : at+1], nil
		}
	}
	return used, open
}

func (s *subject) levelCovers(p *shell.Part) bool {
	return p.Obstacle == shell.None && (p.Need == state.LevelOff ||
		!s.isHigh(p) && s.terms.levelIsOn() && (p.Need == state.LevelRead || s.terms.Level == state.LevelWork))
}

// isHigh reports whether a part is, or may be, the reason for a high risk.
func (s *subject) isHigh(p *shell.Part) bool {
	if p.Obstacle >= shell.High || s.risk != risk.High {
		return p.Obstacle >= shell.High
	}
	marks := func(mark [2]int, p *shell.Part) bool {
		return mark[0] < p.Span[1] && p.Span[0] < mark[1] && (p.Need != state.LevelOff || p.Obstacle != shell.None)
	}
	for _, mark := range s.rating.Marks {
		// A mark that falls on no part could be about any of them.
		if marks(mark, p) || !slices.ContainsFunc(s.Parts, func(other *shell.Part) bool { return marks(mark, other) }) {
			return true
		}
	}
	return len(s.rating.Marks) == 0
}

// riskOf rates a call by its words as they turn out, which the disk may have supplied.
func (s *subject) riskOf(p *shell.Part) risk.Level {
	switch {
	case s.isHigh(p):
		return risk.High
	case len(p.Words) == 0:
		// The request's high rating is for another part.
		if s.risk == risk.High {
			return risk.Medium
		}
		return s.risk
	}
	command := shell.Quote(p.Words)
	level, rated := s.levels[command]
	if !rated {
		level = risk.Command(command, s.terms.Risk).Level
		s.levels[command] = level
	}
	if level == risk.Medium && s.risk == risk.Low {
		return risk.Low // The request's rating knows more of a word that is not resolved.
	}
	return level
}

func exceeds(level risk.Level, rule state.Rule) bool {
	return rule.Risk != "" && risk.Higher(level, risk.Level(rule.Risk)) != risk.Level(rule.Risk)
}

func fromCard(rule state.Rule) bool { return rule.Origin == state.FromCard || rule.Risk != "" }

func (s *subject) ruleCovers(rule state.Rule, p *shell.Part) bool {
	if p.Obstacle == shell.Final || rule.Directory != "" && (p.Folder == "" || p.Folder != s.places.Real(rule.Directory)) {
		return false
	}
	var matches, spelt bool
	switch {
	case rule.Command != "":
		pattern := match.ParseCommand(rule.Command, rule.Exact, s.places.Home)
		matches, spelt = s.commandCovers(rule, pattern, p), pattern.Spelt() && !p.Fed
	case rule.Path != "":
		matches = match.CoversPath(s.places, rule.Path, rule.Exact, p.Target)
		// The text that a redirection writes is no part of the rule.
		spelt = match.CoversPath(s.places, rule.Path, true, p.Target) && (s.request.Kind == state.KindEdit || !s.isHigh(p))
	default:
		matches, spelt = s.namesTarget(rule, p), s.targets[p] == rule.Target
	}
	// A card showed one call, so its pattern does not follow that call to other places.
	if !matches || fromCard(rule) && p.Obstacle == shell.Strays && !spelt {
		return false
	}
	level := s.riskOf(p)
	if level != risk.High {
		return !exceeds(level, rule)
	}
	if p.Obstacle == shell.High && s.risk != risk.High {
		// The card's rating did not show this risk, but its reason did, and the rule was then bound to its folder.
		level = s.risk
	}
	return spelt && p.Resolved() && !exceeds(level, rule) && (!fromCard(rule) || rule.Directory != "")
}

// commandCovers matches a call, or the wrapper that runs it if the rule names the call too.
func (s *subject) commandCovers(rule state.Rule, pattern match.Command, p *shell.Part) bool {
	if len(p.Words) == 0 || fromCard(rule) && p.Fed && runsAnything(p.Words[0].Text) {
		return false
	}
	// The same words do something else in another folder.
	if (fromCard(rule) || rule.Project != "" || s.isHigh(p)) && !places.Within(p.Folder, s.places.Project) && p.Folder != s.places.Real(s.request.Directory) {
		return false
	}
	if pattern.Covers(p.Words) || len(p.Env) > 0 && pattern.Covers(slices.Concat(p.Env, p.Words)) {
		return true
	}
	return p.Parent != nil && (pattern.Spelt() || !p.Inline && pattern.Names(p.Words[0].Text)) && s.commandCovers(rule, pattern, p.Parent)
}

// spellsOut reports whether a rule is the whole command, letter for letter.
// That is the only rule for a risk that lies between the parts, as in a pipe to a shell.
func (s *subject) spellsOut(rule state.Rule) bool {
	r := s.request
	if r.Kind != state.KindBash || rule.Command != strings.TrimSpace(r.Command) || !rule.Exact && strings.Contains(rule.Command, "*") || exceeds(s.risk, rule) {
		return false
	}
	if rule.Directory != "" && s.places.Real(rule.Directory) != s.places.Real(r.Directory) {
		return false
	}
	return !slices.ContainsFunc(s.Parts, func(p *shell.Part) bool {
		return p.Obstacle == shell.Final || !p.Resolved() || s.isHigh(p) && fromCard(rule) && rule.Directory == ""
	})
}

// whyOpen gives the weightiest reason among the parts that nothing covers.
func (s *subject) whyOpen(open []*shell.Part) state.Text {
	worst := slices.MaxFunc(open, func(a, b *shell.Part) int { return int(a.Obstacle - b.Obstacle) })
	switch {
	case worst.Obstacle < shell.Final && s.rating.Level == risk.High && slices.ContainsFunc(open, s.isHigh):
		return words.PolicyHigh.Text(shell.Reason(s.rating))
	case worst.Obstacle != shell.None:
		return worst.Why
	case s.risk == risk.High:
		return words.PolicyHigh.Text(s.request.Why)
	case !s.terms.levelIsOn():
		return words.PolicyOff.Text()
	}
	return words.PolicyNeedsWork.Text()
}
