package message

import "unicode"

// An id is letters and digits by turns, which no word is. It has none that look alike.
const (
	idLetters = "abcdefghjkmnpqrstuvwxyz"
	idDigits  = "23456789"
	idLength  = 6
)

// ID makes a short id from a random number or a hash.
func ID(n uint64) string {
	id := make([]byte, idLength)
	for i := range id {
		alphabet := [...]string{idLetters, idDigits}[i%2]
		id[i], n = alphabet[n%uint64(len(alphabet))], n/uint64(len(alphabet))
	}
	return string(id)
}

func isID(word string) bool { return len(word) == idLength && idLike(word) }

// idLike also takes an id with a character lost or added, so that a mistyped
// answer is not passed on as a task.
func idLike(word string) bool {
	turns := 0
	for i := 1; i < len(word); i++ {
		if unicode.IsDigit(rune(word[i])) != unicode.IsDigit(rune(word[i-1])) {
			turns++
		}
	}
	return turns >= 3 && len(word) >= idLength-1 && len(word) <= idLength+1
}
