package risk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// Rule is a user's own rule, a [[risk]] table in the settings.
type Rule struct {
	// Command is a program and the words that follow it, with * for any text.
	Command string `toml:"command"`
	// Path is a file or folder, with * for any text.
	Path   string `toml:"path"`
	Level  Level  `toml:"level"`
	Reason string `toml:"reason"`
}

// maxRuleWords keeps a pattern within the bits that call.after counts in.
const maxRuleWords = 30

// Check says what is wrong with the rule. A rule that fails it is ignored.
func (r Rule) Check() error {
	words := strings.Fields(r.Command)
	switch {
	case (len(words) == 0) == (strings.TrimSpace(r.Path) == ""):
		return errors.New(`a risk rule needs either command or path: set one of them, such as command = "make ship"`)
	case r.Level.rank() == 0:
		return fmt.Errorf(`a risk rule has the level %q: use "high", "medium" or "low"`, r.Level)
	case len(words) > maxRuleWords:
		return fmt.Errorf("a risk rule's command has %d words: use at most %d", len(words), maxRuleWords)
	case slices.ContainsFunc(words, func(w string) bool { return w == "|" || w == "||" || like(w, "&&|*;|>|>>|<") }):
		return fmt.Errorf("the risk rule %q has more than one command or a redirection: write a rule for each program", r.Command)
	case strings.ContainsAny(r.Command, `"'`):
		return fmt.Errorf("the risk rule %q has quotes inside its command: leave them out, and write * for a space within a word", r.Command)
	}
	return nil
}

// OwnFolder is the rule that rates one of KiroHook's own folders as high, with its reason in lang.
func OwnFolder(folder, lang string) Rule {
	return Rule{Path: folder, Level: High, Reason: words.RiskOwnFiles.In(lang)}
}

func (r Rule) isOwnFolder() bool {
	return r.Level == High && (r.Reason == ownFiles.In("en") || r.Reason == ownFiles.In("zh"))
}

func (r Rule) why() reason {
	if r.isOwnFolder() {
		return ownFiles
	}
	if own := strings.Join(strings.Fields(r.Reason), " "); own != "" {
		return new(words.Literal(own))
	}
	return matchesUsersRule
}

// higherRule returns the rule with the higher level, and of equals the first.
func higherRule(a, b Rule) Rule {
	if b.Level.rank() > a.Level.rank() {
		return b
	}
	return a
}

// userRules raises the rating by every rule that the call starts like. It
// returns the highest rule that covers all its words, which may also lower it.
func (s *scan) userRules(c call, words []string) (covering Rule, lowers bool) {
	level := Low
	for _, r := range s.rules {
		terms := strings.Fields(r.Command)
		if len(terms) == 0 || !like(c.name, programName(terms[0])) || r.Check() != nil {
			continue
		}
		whole := slices.EqualFunc(words, terms, func(word, term string) bool {
			return known(word) && wildcard(word, term) && (word == term || !isFlag(word) && !strings.Contains(word, ".."))
		})
		if whole {
			covering = higherRule(covering, r)
		}
		if whole || c.matches(loosely(terms[1:]), false) {
			level, s.highest = Higher(level, r.Level), higherRule(s.highest, r)
			if r.Level.rank() >= s.Level.rank() && r.Level != Low && s.reason != tampers {
				s.rate(r.Level, r.why())
				s.reason = r.why()
			}
		}
	}
	return covering, covering.Level == level && level != High
}

// loosely lets other operands come between those of a user's rule.
func loosely(terms []string) (loose []string) {
	for _, term := range terms {
		switch {
		case isFlag(term):
			name, value, valued := strings.Cut(term, "=")
			if valued {
				name += "=" + strings.ToLower(value)
			}
			loose = append(loose, name)
		case term != "*":
			loose = append(loose, "..", strings.ToLower(term))
		}
	}
	return loose
}

// overrule sets aside what is found until done is called, and rates by the rule
// instead, or by a higher one that matches a path or a wrapped call meanwhile.
func (s *scan) overrule(r Rule) (done func()) {
	before, outer := s.Rating, s.highest
	s.Rating, s.highest = Rating{}, r
	return func() {
		found, tampered := s.reason, s.tampers
		s.Rating = before
		s.tampers = s.tampers || tampered
		switch {
		case found == tampers:
			s.high(tampers)
		case s.work > maxWork:
			s.high(tooLarge)
		default:
			s.rate(s.highest.Level, s.highest.why())
		}
		s.highest = higherRule(outer, s.highest)
	}
}

// coversPath reports whether the rule names the path or a folder above it. A
// relative pattern matches in any folder.
func (r Rule) coversPath(resolved string) bool {
	if r.Path == "" || r.Check() != nil {
		return false
	}
	pattern := resolve(".", strings.TrimPrefix(r.Path, "**/"))
	pattern = strings.ReplaceAll(pattern, "/**/", "/*")
	if like(pattern, "/*|~*") {
		return wildcard(resolved+"/", pattern+"/*")
	}
	return wildcard("/"+resolved+"/", "*/"+pattern+"/*")
}

func (s *scan) userPaths(resolved string) {
	for _, r := range s.rules {
		if r.coversPath(resolved) {
			s.rate(r.Level, r.why())
			s.highest = higherRule(s.highest, r)
		}
	}
}
