package risk

import (
	"strconv"
	"strings"
)

// unquote removes each backslash that quotes one of escapable, or that quotes
// anything if escapable is empty.
func unquote(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// unescape reads the escapes of $'…', printf and echo -e. Unlike Go's, their
// numbers may be short.
func unescape(text string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		b.WriteString(before)
		if !found || rest == "" {
			return b.String()
		}
		base, start, width := 8, 0, 3
		switch rest[0] {
		case 'x':
			base, start, width = 16, 1, 2
		case 'u':
			base, start, width = 16, 1, 4
		case 'U':
			base, start, width = 16, 1, 8
		case '0':
			width = 4
		}
		text = rest[1:]
		char := rest[:1]
		if i := strings.IndexByte("ntr", rest[0]); i >= 0 {
			char = "\n\t\r"[i : i+1]
		}
		for end := min(start+width, len(rest)); end > start; end-- {
			if n, err := strconv.ParseUint(rest[start:end], base, 31); err == nil {
				char, text = literal(string(rune(n))), rest[end:]
				break
			}
		}
		b.WriteString(char)
	}
}

// printf fills a format as the command does, ignoring widths.
func (s *scan) printf(format string, args []string) string {
	var b strings.Builder
	for s.spend(len(format) + wordCost) {
		left := len(args)
		for rest := unescape(format); rest != ""; {
			before, verb, _ := strings.Cut(rest, "%")
			b.WriteString(before)
			if verb = strings.TrimLeft(verb, "-+ #.0123456789"); verb == "" {
				break
			}
			rest = verb[1:]
			if verb[0] != '%' && len(args) > 0 {
				b.WriteString(unescape(args[0]))
				args = args[1:]
			}
		}
		if len(args) == 0 || len(args) == left {
			break
		}
	}
	return b.String()
}
