package ui

import (
	"cmp"
	"fmt"
	"slices"

	"kirohook/theme"
)

// A document is the text of the detail pane.
type document struct {
	title, aside line
	border       theme.Role
	lines        []line
	// vital is how many of the first lines a person must see before approving.
	vital int
	// focus is a range of lines to bring into view when it changes.
	focus [2]int
	// scrollKey is set where space does something else.
	scrollKey string
}

func (d *document) add(parts ...[]line) { d.lines = append(d.lines, slices.Concat(parts...)...) }

// section adds lines after an empty one, if there are any.
func (d *document) section(parts ...[]line) {
	lines := slices.Concat(parts...)
	if len(lines) > 0 && len(d.lines) > 0 {
		d.lines = append(d.lines, nil)
	}
	d.add(lines)
}

// A reader scrolls one document.
type reader struct {
	subject   string
	top, page int
	// end is the first line below those that show.
	end   int
	focus [2]int
	// read says that the last vital line has been on the screen.
	read bool
}

func (r *reader) open(subject string) {
	if subject != r.subject {
		*r = reader{subject: subject}
	}
}

// showsFocus reports whether all of the focus is on the screen.
func (r *reader) showsFocus() bool { return r.top <= r.focus[0] && r.focus[1] <= r.end }

// view keeps its last row for saying how much more there is.
func (r *reader) view(d document, height int) (lines []line) {
	r.page = max(height-1, 1)
	if d.focus != r.focus {
		r.focus, r.top = d.focus, min(max(r.top, d.focus[1]-r.page), d.focus[0])
	}
	r.top = max(min(r.top, len(d.lines)-height), 0)
	end := min(r.top+height, len(d.lines))
	if end < len(d.lines) && height > 1 {
		end--
	}
	r.read, r.end = r.read || end >= d.vital, end
	lines = append(lines, d.lines[r.top:end]...)
	if len(lines) < height && end < len(d.lines) {
		role := theme.Accent
		if end < d.vital {
			role = theme.WarningBadge
		}
		lines = append(lines, say(role, fmt.Sprint(theme.Below, " ", tr("%d more lines", len(d.lines)-end), " · ", cmp.Or(d.scrollKey, "space"))))
	}
	return lines
}
