package message

import (
	"unicode"

	"kirohook/bridge/internal/shortid"
)

// ID makes a short id from a random number or a hash.
func ID(n uint64) string { return shortid.From(n) }

func isID(word string) bool { return len(word) == shortid.Length && idLike(word) }

// idLike also takes an id with a character lost or added, so that a mistyped
// answer is not passed on as a task.
func idLike(word string) bool {
	turns := 0
	for i := 1; i < len(word); i++ {
		if unicode.IsDigit(rune(word[i])) != unicode.IsDigit(rune(word[i-1])) {
			turns++
		}
	}
	return turns >= 3 && len(word) >= shortid.Length-1 && len(word) <= shortid.Length+1
}
