package ui

import (
	tea "charm.land/bubbletea/v2"

	"kirohook/theme"
)

// A sheet is a page that covers the panes.
type sheet int

const (
	noSheet sheet = iota
	helpSheet
	linksSheet
	levelSheet
	undoSheet
	menuSheet
)

func showSheet(s sheet) action {
	return func(m *model, _ string) tea.Cmd {
		again := m.sheet == s
		m.show(m.focus)
		if !again {
			m.sheet = s
		}
		return nil
	}
}

func (m *model) sheetDocument(width int, c *clock) document {
	if m.sheet == levelSheet {
		return m.levels.document(m.status.Auto, width, c)
	}
	if m.sheet == menuSheet {
		return m.menu.document(width, c)
	}
	if m.sheet == undoSheet {
		return undoDocument(m.undo, width, c)
	}
	if m.sheet == linksSheet {
		return document{title: say(theme.Strong, tr("Links")), border: theme.Accent, lines: linkLines(m.links(), width)}
	}
	d := document{title: say(theme.Strong, tr("Keys")), aside: faint("KiroHook " + m.options.Version), border: theme.Accent}
	for i, b := range m.keys {
		if i == 0 || b.scope != m.keys[i-1].scope {
			d.section(prose(theme.Strong, b.scope.title(), width))
		}
		label := say(theme.Accent, b.Help().Key+" ")
		d.add(hang(label.fit(max(label.width(), 7)), plain(b.Help().Desc), width))
	}
	d.section(prose(theme.Faint, tr("A key that answers or confirms counts only when it stands alone, so that typing meant for another pane approves nothing."), width))
	return d
}
