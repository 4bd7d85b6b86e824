package message

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

var yesAndNo = sync.OnceValue(func() map[state.Decision]*regexp.Regexp {
	only := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile(`^` + words.CourtesyPattern + `(?:(?:` + pattern + `)` + words.CourtesyPattern + `)+$`)
	}
	return map[state.Decision]*regexp.Regexp{state.Once: only(words.YesPattern), state.Reject: only(words.NoPattern)}
})

var doubleNegative = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(words.DoubleNegativePattern) })

// ReadYesNo reads a message that says only yes or only no, in English, in Chinese
// or with a thumb. A yes is state.Once. As with RUN, a question mark makes it neither.
func ReadYesNo(text string) (state.Decision, bool) {
	const longest = 80
	if len(text) > longest {
		return "", false
	}
	plain := strings.Map(func(r rune) rune {
		switch {
		case r >= 0x1F3FB && r <= 0x1F3FF, unicode.Is(unicode.Variation_Selector, r): // Skin tones, and the mark of an emoji.
			return -1
		case r == '\'' || r == '’':
			return '\''
		case around(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, width.Fold.String(text))
	plain = strings.Join(strings.Fields(strings.Trim(plain, " '")), " ")
	for decision, pattern := range yesAndNo() {
		if pattern.MatchString(plain) && !doubleNegative().MatchString(plain) {
			return decision, true
		}
	}
	return "", false
}
