package ui

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/theme"
)

// A menu is a sheet with a list to choose from.
type menu struct {
	list
	// scope has its keys. empty is what it says with no items, and note what follows them.
	scope              scope
	title, empty, note string
	filter             string
	// source gives the items as they are now, and items are those that the filter lets through.
	source func() []item
	items  []item
}

// An item is one row of a menu.
type item struct {
	id string
	// label is what the filter searches, beside id. current marks what is in force, where the cursor starts.
	label, aside string
	current      bool
	// row takes the place of label and aside.
	row func(width int, c *clock) line
	// more follows the row while it is selected. Its first vital lines must be seen before it is chosen.
	more   func(width int) (lines []line, vital int)
	choose func(m *model) tea.Cmd
}

// openMenu shows a menu at once, unless the pane is too small for it.
func (m *model) openMenu(u *menu) {
	if !m.tooSmall() {
		m.show(m.focus)
		m.sheet, m.menu, m.reader = menuSheet, u, reader{}
	}
}

// loadMenu shows a menu whose items the bridge has yet to give.
func (m *model) loadMenu(u *menu, read func() ([]item, error)) tea.Cmd {
	empty := u.empty
	u.empty, u.source = tr("Reading…"), func() []item { return nil }
	m.openMenu(u)
	return func() tea.Msg {
		items, err := read()
		return effect(func(m *model) {
			if u.empty = empty; err != nil {
				u.empty = locale.Explain(err)
			}
			u.source = func() []item { return items }
			m.followMenu(m.now())
			u.at = max(slices.IndexFunc(u.items, func(i item) bool { return i.current }), 0)
		})
	}
}

// followMenu renews the items. If that puts another under the cursor, a key that was meant for the last one must not count.
func (m *model) followMenu(now time.Time) {
	if m.sheet != menuSheet {
		return
	}
	u := m.menu
	was, filter := u.selected(), strings.ToLower(u.filter)
	u.items = slices.DeleteFunc(slices.Clone(u.source()), func(i item) bool {
		return !strings.Contains(strings.ToLower(i.id+" "+i.label), filter)
	})
	relist(&u.list, u.items, func(i *item) string { return i.id })
	if u.selected() != was && m.guard.change(now) {
		m.tell(theme.Warning, tr("Ignored: the list changed."))
	}
}

func (u *menu) document(width int, c *clock) document {
	d := document{title: say(theme.Strong, u.title), border: theme.Accent}
	if u.filter != "" {
		d.title = join(d.title, say(theme.Accent, " /"+firstLine(u.filter)))
	}
	if len(u.items) == 0 && u.filter != "" {
		d.add(prose(theme.Faint, tr("Nothing matches."), width))
	} else if len(u.items) == 0 {
		d.add(prose(theme.Faint, u.empty, width))
	} else {
		d.aside = faint(tr("%d of %d", u.at+1, len(u.items)))
	}
	for i, it := range u.items {
		row := it.line(width-1, c).fit(width - 1)
		if i != u.at {
			d.lines = append(d.lines, join(gap(1), row))
			continue
		}
		d.focus = [2]int{len(d.lines), len(d.lines) + 1}
		d.lines = append(d.lines, join(say(theme.Accent, theme.Cursor), row).highlighted())
		if it.more != nil {
			more, vital := it.more(width - 3)
			d.add(indented(indented(indented(more))))
			d.focus[1] += vital
		}
	}
	if len(u.items) > 0 {
		d.section(prose(theme.Faint, u.note, width))
	}
	return d
}

func (it item) line(width int, c *clock) line {
	if it.row != nil {
		return it.row(width, c)
	}
	tick := gap(2)
	if it.current {
		tick = say(theme.Accent, theme.Active+" ")
	}
	return join(tick, plain(firstLine(it.label)), faint("  "+firstLine(it.aside)))
}

// inMenu is the open menu, or nil. A held key may find that a request has taken its place.
func (m *model) inMenu() *menu {
	if m.sheet != menuSheet {
		return nil
	}
	return m.menu
}

func (m *model) chooseItem(string) tea.Cmd {
	if u := m.inMenu(); u != nil && len(u.items) > 0 {
		return u.items[u.at].choose(m)
	}
	return nil
}

func (m *model) filterMenu(string) tea.Cmd {
	u := m.menu
	text := []rune(u.filter)
	m.prompt = &prompt{
		label: tr("Filter the list"), text: text, at: len(text), care: deliberate,
		changed: func(text string) { u.filter = strings.TrimSpace(text) },
		submit:  func(string) tea.Cmd { return nil },
	}
	return nil
}

// able is the client as one that has some more calls. If it has not, that is said.
func able[T any](m *model) (T, bool) {
	client, can := m.client.(T)
	if !can {
		m.tell(theme.Warning, tr("This dashboard's bridge can't do that."))
	}
	return client, can
}
