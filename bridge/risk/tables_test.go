package risk

import (
	"strings"
	"testing"
)

// simplest builds the shortest command that a pattern describes.
func simplest(program string, terms []string) string {
	words := []string{program}
	for _, term := range terms {
		first, _, _ := strings.Cut(term, "|")
		first = strings.ReplaceAll(first, "*", "x")
		switch {
		case isGap(term) || term == "$" || term[0] == '!' || strings.HasPrefix(term, "[-"):
		case isFlag(first):
			words = append(words, strings.SplitN(first, "=", 2)...)
		default:
			words = append(words, first)
		}
	}
	return strings.NewReplacer(unknown, `'"$x"'`, listed, `'"$(ls)"'`).Replace(quoteAll(words))
}

// A rule can be dead through a slip in its pattern, or because its program goes
// by another name or is handled before the tables.
func TestEveryRuleCanMatch(t *testing.T) {
	for want, table := range map[Level]index{High: tables().dangerous, Low: tables().readers} {
		for program, entries := range table {
			for _, e := range entries {
				command := program + simplest("", e.terms)[2:]
				if got := Command(command, nil); got.Level != want {
					t.Errorf("%s %v: %q is %s (%s), want %s", program, e.terms, command, got.Level, got.Why("en"), want)
				}
			}
		}
	}
}
