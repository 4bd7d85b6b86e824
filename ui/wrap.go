package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"kirohook/theme"
)

// fold breaks a line into rows of at most width cells and loses nothing: a
// space at a break starts the next row, where it can be seen.
func (l line) fold(first, width int) []line {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.text)
	}
	var rows []line
	l = join(l)
	for rest, room := text.String(), first; ; room = width {
		n := breakAt(rest, room)
		rest = rest[n:]
		var row line
		for n > 0 {
			s := l[0]
			if len(s.text) > n {
				s.text, l[0].text = s.text[:n], s.text[n:]
			} else {
				l = l[1:]
			}
			row, n = append(row, s), n-len(s.text)
		}
		rows = append(rows, row)
		if rest == "" {
			return rows
		}
	}
}

// closingMarks never start a row of Chinese.
const closingMarks = "，。、：；？！）」』》"

// breakAt is how many bytes of text go in a row. Chinese breaks almost anywhere, and
// so does a word that would leave half of the row empty.
func breakAt(text string, width int) int {
	end, cells, word := 0, 0, 0
	for end < len(text) {
		cluster, w := ansi.FirstGraphemeCluster(text[end:], ansi.WcWidth)
		if (cluster == " " || w > 1 && !strings.Contains(closingMarks, cluster)) && cells > width/2 {
			word = end
		}
		cells += w
		if cells > width && end > 0 {
			if word > 0 {
				return word
			}
			break
		}
		end += len(cluster)
	}
	return end
}

// hang wraps prose after a lead, with later rows indented to match.
func hang(lead, body line, width int) []line {
	indent := lead.width()
	rows := body.fold(width-indent, width-indent)
	for i, row := range rows {
		if i > 0 {
			lead = gap(indent)
			row[0].text = strings.TrimPrefix(row[0].text, " ")
		}
		rows[i] = join(lead, row)
	}
	return rows
}

// labelled wraps text that may have several lines. Empty text has no rows.
func labelled(lead line, role theme.Role, text string, width int) (rows []line) {
	for part := range strings.Lines(strings.TrimSpace(text)) {
		rows = append(rows, hang(lead, say(role, strings.TrimRight(part, "\r\n")), width)...)
		lead = gap(lead.width())
	}
	return rows
}

func prose(role theme.Role, text string, width int) []line { return labelled(nil, role, text, width) }

// field is one fact of a detail pane.
func field(name, value string, width int) []line {
	return labelled(faint(name).fit(8), theme.Text, value, width)
}

// note is a remark that must be noticed.
func note(role theme.Role, glyph, text string, width int) []line {
	return labelled(say(role, glyph+" "), role, text, width)
}

// code wraps one line of a command or a diff after a lead of two cells. Rows
// that continue it are marked, so that they never pass for lines of their own.
func code(lead, body line, width int) []line {
	rows := body.fold(width-2, width-1)
	for i, row := range rows {
		rows[i] = join(lead, row)
		lead = faint(theme.Wrapped)
	}
	return rows
}
