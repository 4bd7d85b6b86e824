package markup

import (
	"html"
	"strings"
	"unicode/utf8"
)

// token is one tag, or one character as it is written and as it reads.
type token struct{ raw, text string }

func (t token) isTag() bool  { return t.text == "" }
func (t token) closes() bool { return strings.HasPrefix(t.raw, "</") }

func (t token) name() string {
	name, _, _ := strings.Cut(strings.Trim(t.raw, "</>"), " ")
	return name
}

// scan takes the first token off s, which must not be empty.
func scan(s string) (first token, rest string) {
	const longestEscape = len("&#1114111;")
	switch s[0] {
	case '<':
		if end := strings.IndexAny(s[1:], "<>") + 1; end > 0 && s[end] == '>' {
			return token{raw: s[:end+1]}, s[end+1:]
		}
	case '&':
		raw := s[:strings.IndexByte(s[:min(len(s), longestEscape)], ';')+1]
		if text := html.UnescapeString(raw); utf8.RuneCountInString(text) == 1 {
			return token{raw, text}, s[len(raw):]
		}
	}
	_, size := utf8.DecodeRuneInString(s)
	return token{s[:size], s[:size]}, s[size:]
}
