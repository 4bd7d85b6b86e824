// Package visible makes text safe to show: whatever a screen would obey or
// hide is spelled out, as in ⟨U+202E⟩, so that the reader sees all of it.
package visible

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestBlank = 500

const (
	nonJoiner        = '\u200c'
	joiner           = '\u200d'
	ideographicSpace = '\u3000'
)

// Text is for commands and diffs, where every character counts. It spells out
// control, direction and zero-width characters, those that pass for a space,
// and bytes that are not UTF-8. Newlines and tabs stay. A stretch of white
// space so long that it would push what follows out of sight is counted
// instead, as in ⟨U+0020×5000⟩.
func Text(s string) string {
	return countBlanks(spell(s, func(_, _, _ rune) bool { return false }))
}

func countBlanks(s string) string {
	var out []byte
	copied := 0
	for from := 0; from < len(s); from++ {
		to := len(s) - len(strings.TrimLeft(s[from:], " \t\n"))
		if to-from > longestBlank {
			out = append(out, s[copied:from]...)
			for blank := s[from:to]; blank != ""; {
				rest := strings.TrimLeft(blank, blank[:1])
				out = fmt.Appendf(out, "⟨%U×%d⟩", blank[0], len(blank)-len(rest))
				blank = rest
			}
			copied = to
		}
		from = to
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

// Prose is as Text, but leaves what ordinary writing needs: the joiners and
// variation selectors of emoji and scripts, and the ideographic space. CRLF
// is a line end.
func Prose(s string) string {
	return spell(strings.ReplaceAll(s, "\r\n", "\n"), partOfWriting)
}

// Line is as Prose, on one line. A line end shows as ↵, because a space in
// its place would make two commands read as one.
func Line(s string) string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(Prose(s), "\t", " ")) {
		if line = strings.Trim(line, " \n"); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ↵ ")
}

func spell(s string, keep func(before, r, after rune) bool) string {
	var out []byte
	copied, before := 0, ' '
	for i, r := range s {
		if hidden(r) || r == utf8.RuneError {
			_, size := utf8.DecodeRuneInString(s[i:])
			after, _ := utf8.DecodeRuneInString(s[i+size:])
			if r == utf8.RuneError && size == 1 {
				out = fmt.Appendf(append(out, s[copied:i]...), "⟨0x%02X⟩", s[i])
				copied = i + size
			} else if r != utf8.RuneError && !keep(before, r, after) {
				out = fmt.Appendf(append(out, s[copied:i]...), "⟨%U⟩", r)
				copied = i + size
			}
		}
		before = r
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

func hidden(r rune) bool {
	switch {
	case r < unicode.MaxASCII:
		return r < ' ' && r != '\n' && r != '\t'
	case r == '\u2800', r == '\ufffc', r == '\U0001d159': // Symbols that fonts draw blank.
		return true
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

// partOfWriting takes a joiner or selector only where it has something to
// act on, so that a run of them cannot carry hidden text.
func partOfWriting(before, r, after rune) bool {
	drawn := func(r rune) bool { return r > unicode.MaxASCII && r != utf8.RuneError && !hidden(r) }
	switch {
	case r == joiner, r == nonJoiner:
		return (drawn(before) || before == '\ufe0f') && drawn(after)
	case unicode.Is(unicode.Variation_Selector, r):
		return drawn(before) || after == '\u20e3' // A keycap follows an ASCII digit.
	}
	return r == ideographicSpace
}
