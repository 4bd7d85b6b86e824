package ui

import (
	"strings"

	"kirohook/theme"
)

// diffLines colours a unified diff. The first file's header is left out when
// it is the only file, since the request names it.
func diffLines(diff string, width int) (lines []line) {
	if header, _, ok := strings.Cut(diff, "\n@@ "); ok && strings.Count(diff, "\n+++ ") == 1 && strings.Count("\n"+header, "\n--- ") == 1 {
		diff = diff[len(header)+1:]
	}
	for text := range strings.Lines(diff) {
		text = strings.TrimSuffix(text, "\n")
		role, lead := theme.Faint, "  "
		switch {
		case strings.HasPrefix(text, "+"):
			role, lead, text = theme.Good, "+ ", text[1:]
		case strings.HasPrefix(text, "-"):
			role, lead, text = theme.Danger, "- ", text[1:]
		case strings.HasPrefix(text, " "):
			role, text = theme.Text, text[1:]
		case strings.HasPrefix(text, "@@"):
			role, lead, text = theme.Accent, "@@", text[2:]
		}
		lines = append(lines, code(say(role, lead), exact(role, text), width)...)
	}
	return lines
}
