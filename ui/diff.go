package ui

import (
	"strings"

	"kirohook/theme"
)

// diffLines colours a unified diff.
func diffLines(diff string, width int) (lines []line) {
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
