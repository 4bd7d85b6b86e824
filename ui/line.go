package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"kirohook/bridge/visible"
	"kirohook/theme"
)

// A span's text is safe for the terminal: say and exact are the only ways in
// for text that is not ours.
type span struct {
	text     string
	role     theme.Role
	selected bool
}

// A line is one row of styled text.
type line []span

func say(role theme.Role, text string) line {
	return oneRow(role, strings.Map(steady, visible.Prose(text)))
}

// exact is for a command or a diff, where no character may go unseen.
func exact(role theme.Role, text string) line { return oneRow(role, visible.Text(text)) }

func oneRow(role theme.Role, safe string) line {
	return line{{text: strings.ReplaceAll(untab(safe), "\n", " ↵ "), role: role}}
}

func untab(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// steady drops the joiner, the selector and the skin tones of emoji, on whose
// widths terminals and versions of tmux disagree.
func steady(r rune) rune {
	if r == '\u200d' || r == '\ufe0f' || '\U0001f3fb' <= r && r <= '\U0001f3ff' {
		return -1
	}
	return r
}

func plain(text string) line { return say(theme.Text, text) }
func faint(text string) line { return say(theme.Faint, text) }
func gap(width int) line     { return line{{text: strings.Repeat(" ", max(width, 0))}} }

func join(lines ...line) line { return slices.Concat(lines...) }

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (l line) width() (cells int) {
	for _, s := range l {
		cells += ansi.StringWidthWc(s.text)
	}
	return cells
}

// prefix is the longest start of text that fits, and its width.
func prefix(text string, width int) (start string, cells int) {
	end := 0
	for end < len(text) {
		cluster, w := ansi.FirstGraphemeCluster(text[end:], ansi.WcWidth)
		if cells+w > width {
			break
		}
		end, cells = end+len(cluster), cells+w
	}
	return text[:end], cells
}

// take splits a line after at most width cells.
func (l line) take(width int) (head line, cells int, whole bool) {
	for i, s := range l {
		start, w := prefix(s.text, width-cells)
		cells += w
		if len(start) < len(s.text) {
			s.text = start
			return append(l[:i:i], s), cells, false
		}
	}
	return l, cells, true
}

// fit pads or cuts a line to exactly width cells.
func (l line) fit(width int) line {
	if width <= 0 {
		return nil
	}
	head, cells, whole := l.take(width)
	if !whole {
		head, cells, _ = head.take(width - 1)
		head, cells = join(head, faint(theme.Ellipsis)), cells+1
	}
	return join(head, gap(width-cells))
}

// spread puts right at the far end, if both fit.
func spread(left, right line, width int) line {
	if room := width - left.width() - right.width(); room > 0 {
		return join(left, gap(room), right)
	}
	return left
}

func (l line) highlighted() line {
	l = slices.Clone(l)
	for i := range l {
		l[i].selected = true
	}
	return l
}

func paint(lines []line, look *theme.Theme) string {
	var out strings.Builder
	for i, l := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		for _, s := range l {
			out.WriteString(look.Paint(s.role, s.selected, s.text))
		}
	}
	return out.String()
}

// firstLine is enough of a long text for a row, and shows that more follows.
func firstLine(text string) string {
	const enough = 1024
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	if len(first) > enough {
		first, rest = strings.ToValidUTF8(first[:enough], ""), first[enough:]
	}
	if rest != "" {
		return first + " " + theme.Ellipsis
	}
	return first
}
