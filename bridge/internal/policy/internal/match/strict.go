package match

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
)

// Covers reports whether an allow rule's pattern matches a call. A * by itself
// is any number of words. One within a word stays within a word, though a
// glob may repeat it, and one that ends the pattern may go on to further words.
func (c Command) Covers(call []tools.Word) bool {
	if len(c.terms) == 0 || len(call) == 0 {
		return false
	}
	// reached[i] says that the terms so far can match the first i words.
	reached := make([]bool, len(call)+1)
	reached[0] = true
	for t, term := range c.terms {
		next := make([]bool, len(call)+1)
		starred := !c.exact && strings.Contains(term, "*")
		isPath := strings.Contains(term, "/")
		runsOn := starred && (term == "*" || t+1 == len(c.terms) && strings.HasSuffix(term, "*") && !isPath)
		next[0] = reached[0] && starred && term == "*"
		for i, word := range call {
			fits := word.Certainty == tools.Literal && (word.Text == term || starred && Wildcard(term, word.Text) && (!isPath || !climbs(word.Text)))
			next[i+1] = fits && (reached[i] || next[i] && starred && t > 0) ||
				runsOn && next[i] && harmless(word) || starred && term == "*" && reached[i+1]
		}
		reached = next
	}
	return reached[len(call)]
}

// harmless reports whether a word is known well enough for a *. One that could be a flag could raise the risk unseen.
func harmless(word tools.Word) bool {
	return word.Certainty <= tools.Plain || word.Certainty == tools.Quoted && strings.Contains(strings.TrimSpace(word.Text), " ")
}

func climbs(path string) bool { return slices.Contains(strings.Split(path, "/"), "..") }
