package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Outside code, Telegram makes a web link of README.md, a command of /tmp or
// ./stop, a mention of @types and a search of #include or $HOME.

// withNames escapes prose, and sets as code each word that Telegram might make tappable. An address with a scheme stays a link.
func withNames(s string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(s); {
		end := wordEnd(s, at)
		word := strings.TrimRight(s[at:end], ".:!?")
		switch {
		case end == at:
			_, size := utf8.DecodeRuneInString(s[at:])
			end += size
		case strings.Contains(word, "://") || strings.HasPrefix(word, "www."):
			end = addressEnd(s, end)
		case tappable(word) && (word[0] != '/' || !strings.HasSuffix(s[:at], "<")): // A closing tag is no command.
			out.WriteString(escape(s[copied:at]) + "<code>" + escape(word) + "</code>")
			copied = at + len(word)
		}
		at = end
	}
	return out.String() + escape(s[copied:])
}

// wordEnd finds the end of the word that starts at an index. Chinese is written against
// a name with no space, so other scripts count only beside a slash or before a dot.
func wordEnd(s string, start int) int {
	end := start
	for end < len(s) {
		if s[end] < utf8.RuneSelf {
			if s[end] <= ' ' || among("\"'`()[]{}<>,;|", s[end]) {
				break
			}
			end++
			continue
		}
		// The look ahead is bounded, so that a long sentence is not read once for each of its characters.
		ahead := s[end:min(len(s), end+60)]
		letters := len(ahead) - len(strings.TrimLeftFunc(ahead, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }))
		next := s[end+letters:]
		joins := end > start && s[end-1] == '/' || strings.HasPrefix(next, "/") || len(next) > 1 && next[0] == '.' && isAlnum(next[1])
		if letters == 0 || !joins {
			break
		}
		end += letters
	}
	return end
}

// addressEnd finds the end of an address that goes on at an index, and may have a masked password.
func addressEnd(s string, at int) int {
	length := strings.IndexFunc(s[at:], func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf && !strings.ContainsRune(masked, r) })
	if length < 0 {
		return len(s)
	}
	return at + length
}

func tappable(word string) bool {
	isName := func(i int) bool { return i >= 0 && (isAlnum(word[i]) || word[i] == '_' || word[i] >= utf8.RuneSelf) }
	isLetter := func(i int) bool { return i < len(word) && isAlnum(word[i]) && !isDigit(word[i]) }
	for i := range len(word) - 1 {
		switch word[i] {
		case '.':
			if i > 0 && word[i-1] != '.' && isLetter(i+1) && isLetter(i+2) {
				return true
			}
		case '/', '@':
			if !isName(i-1) && isName(i+1) && word[i+1] < utf8.RuneSelf {
				return true
			}
		case '#', '$':
			if !isName(i-1) && isLetter(i+1) {
				return true
			}
		}
	}
	return false
}
