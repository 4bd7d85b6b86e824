package ui

import (
	"regexp"
	"strings"
	"sync"

	"kirohook/theme"
)

// tailLines is how much of a command's output shows until it is unfolded.
const tailLines = 5

// styling matches the sequences that only colour text or clear the rest of its line.
var styling = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;:]*[mK]") })

// outputText is a line that a program printed, without its colours and without what a carriage
// return wrote over. Any other control character is spelled out when the line is drawn.
func outputText(text string) string {
	if strings.Contains(text, "\x1b") {
		text = styling().ReplaceAllString(text, "")
	}
	text = strings.TrimRight(text, "\r\n")
	return text[strings.LastIndexByte(text, '\r')+1:]
}

// outputRows are a step's output behind a bar. Folded, they are the last keep lines and
// those that hold what is searched for, with a count in place of the others.
func outputRows(text string, keep int, role theme.Role, width int, how reading) (rows []line) {
	if text = strings.TrimRight(text, "\r\n"); text == "" {
		return nil
	}
	bar, lines, hidden := say(theme.Border, "  "+theme.Bar+" "), strings.Split(text, "\n"), 0
	count := func() {
		if hidden > 0 && (keep > 0 || len(rows) > 0) {
			rows = append(rows, join(bar, faint(theme.Ellipsis+" "+tr("%d lines", hidden))))
		}
		hidden = 0
	}
	for i, printed := range lines {
		switch found := how.finds(printed); {
		case how.unfolded || found:
			count()
			for _, row := range say(role, outputText(printed)).fold(width-4, width-4) {
				rows = append(rows, join(bar, row))
			}
		case i >= len(lines)-keep || keep > 0 && len(lines) == keep+1:
			count()
			rows = append(rows, join(bar, say(role, firstLine(outputText(printed))).fit(width-4)))
		default:
			hidden++
		}
	}
	return rows
}
