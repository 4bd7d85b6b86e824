// Package match compares a rule's pattern with a call or a path. An allow rule
// is matched strictly and a deny or ask rule loosely, so that each errs towards asking.
package match

import (
	"strings"
	"unicode"
)

// Wildcard reports whether a text is like a pattern in which * is any text.
func Wildcard(pattern, text string) bool {
	first, rest, starred := strings.Cut(pattern, "*")
	if !starred {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, first)
	for ok {
		var middle string
		if middle, rest, starred = strings.Cut(rest, "*"); !starred {
			return strings.HasSuffix(text, middle)
		}
		_, text, ok = strings.Cut(text, middle)
	}
	return false
}

// A Command is the pattern of a rule for commands.
type Command struct {
	terms []string
	exact bool
}

// ParseCommand splits a pattern into words as a shell would, with home in the place of a leading ~.
func ParseCommand(pattern string, exact bool, home string) Command {
	c := Command{exact: exact}
	var term strings.Builder
	var quote rune
	started, escaped := false, false
	for i, r := range pattern {
		switch {
		case escaped:
			escaped = false
			term.WriteRune(r)
		case r == '\\' && quote == 0:
			started, escaped = true, true
		case r == quote:
			quote = 0
		case quote != 0:
			term.WriteRune(r)
		case r == '\'' || r == '"':
			started, quote = true, r
		case r < unicode.MaxASCII && unicode.IsSpace(r):
			if started {
				c.terms = append(c.terms, term.String())
			}
			started = false
			term.Reset()
		case r == '~' && !started && strings.HasPrefix(pattern[i:], "~/"):
			started = true
			term.WriteString(home)
		default:
			started = true
			term.WriteRune(r)
		}
	}
	if started {
		c.terms = append(c.terms, term.String())
	}
	return c
}

// Spelt reports whether the pattern spells a call out word for word.
func (c Command) Spelt() bool { return c.exact || !strings.Contains(strings.Join(c.terms, ""), "*") }

// Names reports whether a word stands in the pattern itself, after its program.
func (c Command) Names(word string) bool {
	for i, term := range c.terms {
		if i > 0 && term == word {
			return true
		}
	}
	return false
}
