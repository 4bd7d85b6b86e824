package message

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"kirohook/bridge/internal/words"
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
	if after, ok := cutChineseReject(text); ok {
		word, rest = "reject", after
	}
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

// cutChineseReject returns the words or the id that follow 拒绝. The word must stand apart,
// since it also starts phrases such as 拒绝服务. With nothing after it, it is a plain no.
func cutChineseReject(text string) (rest string, ok bool) {
	text = strings.TrimLeftFunc(text, around)
	if rest, ok = strings.CutPrefix(text, words.RejectSimplified); !ok {
		rest, ok = strings.CutPrefix(text, words.RejectTraditional)
	}
	next, _ := utf8.DecodeRuneInString(rest)
	id, _ := firstWord(rest)
	return rest, ok && strings.TrimFunc(rest, around) != "" && (between(next) || isID(id))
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
