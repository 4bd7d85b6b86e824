package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/theme"
)

// A pane is one tab: a list, and a document about its selected row.
type pane interface {
	scope() scope
	rows() *list
	// heading is what follows the pane's name, and what ends its top border.
	heading() (title, aside line)
	row(i, width int, c *clock) line
	// empty says what to do next when there are no rows.
	empty() string
	detail(width int, c *clock) document
	// load asks the bridge for what the detail needs and the status lacks.
	load(m *model) tea.Cmd
}

// A list is a selection that stays on its row as rows come and go.
type list struct {
	ids     []string
	at, top int
}

func (l *list) rows() *list { return l }

func (l *list) selected() string {
	if len(l.ids) == 0 {
		return ""
	}
	return l.ids[l.at]
}

func (l *list) move(step int) { l.at = max(min(l.at+step, len(l.ids)-1), 0) }

func relist[T any](l *list, items []T, id func(*T) string) {
	was := l.selected()
	l.ids = make([]string, len(items))
	for i := range items {
		l.ids[i] = id(&items[i])
	}
	if i := slices.Index(l.ids, was); i >= 0 {
		l.at = i
	}
	l.move(0)
}

// window draws only the rows that show, however long the list is.
func (l *list) window(focused bool, width, height int, draw func(i int) line) (lines []line) {
	l.top = max(min(l.top, l.at, len(l.ids)-height), l.at-height+1, 0)
	for i := l.top; i < min(l.top+height, len(l.ids)); i++ {
		row := draw(i).fit(width - 2)
		if focused && i == l.at {
			lines = append(lines, join(say(theme.Accent, theme.Cursor), row, gap(1)).highlighted())
		} else {
			lines = append(lines, join(gap(1), row))
		}
	}
	return lines
}
