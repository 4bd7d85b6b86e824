package message

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"kirohook/bridge/state"
)

// Typed is a message that starts with RUN or REJECT.
type Typed struct {
	Decision state.Decision
	// ID is the request that it names, if any. It may be mistyped.
	ID string
	// Words are what follows. With no ID and no card replied to, they make it a task.
	Words string
}

// ReadAnswer reads RUN or REJECT in any letter case and width, with any
// spaces, quotes and punctuation around it.
func ReadAnswer(text string) (Typed, bool) {
	word, rest := firstWord(text)
	for _, verb := range []string{"run", "reject"} {
		if id, ok := strings.CutPrefix(word, verb); ok && isID(id) && strings.TrimFunc(rest, around) == "" { // The space was left out.
			word, rest = verb, id
		}
	}
	var typed Typed
	switch word {
	case "run":
		typed.Decision = state.Once
	case "reject":
		typed.Decision = state.Reject
	default:
		return typed, false
	}
	if id, after := firstWord(rest); idLike(id) && (isID(id) && !continues(after) || strings.TrimFunc(after, around) == "") {
		typed.ID, rest = id, after
	}
	if strings.TrimFunc(rest, around) != "" {
		// Punctuation after a space is the words' own, as in "REJECT ./a.sh is safer".
		typed.Words = strings.TrimSpace(strings.TrimLeftFunc(rest, func(r rune) bool { return between(r) && !unicode.IsSpace(r) }))
	}
	return typed, true
}

// firstWord returns the leading Latin letters and digits, narrow and in lower case.
func firstWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, around)
	for i, r := range rest {
		if narrow := width.LookupRune(r).Narrow(); narrow != 0 {
			r = narrow
		}
		if r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return word, rest[i:]
		}
		if word += string(unicode.ToLower(r)); len(word) > 16 {
			return "", text
		}
	}
	return word, ""
}

// around is what people and phones put around a word. A question mark is not:
// "RUN?" asks, and must not approve.
func around(r rune) bool {
	return between(r) || strings.ContainsRune("「『“‘\"'`«‹《〈【（([＂＇*#", r)
}

func between(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("」』”’»›》〉】）)].。．｡!！,，、:：;；~～…", r)
}

// continues reports whether text carries on the word before it, as a file's name does.
func continues(text string) bool {
	return len(text) > 1 && strings.ContainsRune("./-_", rune(text[0])) && text[1] != ' '
}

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

// ReadCommand reads "/kiro NAME ARGS", or "/NAME ARGS" as short for it. A
// path, such as /tmp/x, is no command.
func ReadCommand(text string) (name, args string, ok bool) {
	first, args := cutSpace(text)
	name, ok = strings.CutPrefix(width.Fold.String(first), "/")
	if !ok || name == "" || strings.ContainsFunc(name, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_@", r)
	}) {
		return "", "", false
	}
	if strings.EqualFold(name, "kiro") {
		name, args = cutSpace(args)
		name = strings.TrimPrefix(width.Fold.String(name), "/")
	}
	return strings.ToLower(name), args, true
}

func cutSpace(text string) (first, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
