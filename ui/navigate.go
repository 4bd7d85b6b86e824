package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/theme"
)

func (m *model) show(p pane) {
	m.focus, m.sheet, m.zoom, m.confirm, m.waiting.form = p, noSheet, false, nil, nil
}

// showWaiting takes an answering key in a place that shows no request.
func (m *model) showWaiting(pressed string) tea.Cmd {
	if len(m.status.Pending) == 0 {
		m.tell(theme.Faint, tr("Nothing is waiting."))
		return nil
	}
	m.show(m.waiting)
	m.tell(theme.Warning, tr("Read the request, then press %s.", pressed))
	return nil
}

func tabBy(step int) action {
	return func(m *model, _ string) tea.Cmd {
		tabs := m.tabs()
		m.show(tabs[(slices.Index(tabs, m.focus)+step+len(tabs))%len(tabs)])
		return nil
	}
}

func (m *model) tabByNumber(digit string) tea.Cmd {
	m.show(m.panes[digit[0]-'1'])
	return nil
}

func moveBy(step int) action {
	return func(m *model, _ string) tea.Cmd {
		switch rows := m.focus.rows(); {
		case m.inDepth() != nil:
			m.inDepth().scroll(step)
		case m.inMenu() != nil && m.confirm == nil && len(m.menu.items) > 1:
			m.menu.move(step)
		case m.waiting.form != nil:
			m.waiting.form.move(step)
		case m.zoom || m.sheet != noSheet || m.confirm != nil || len(rows.ids) == 1:
			m.reader.top += step
		default:
			rows.move(step)
		}
		return nil
	}
}

func pageBy(step int) action {
	return func(m *model, _ string) tea.Cmd {
		if d := m.inDepth(); d != nil {
			d.scroll(step * max(d.pager().height-1, 1))
		} else {
			m.reader.top += step * m.reader.page
		}
		return nil
	}
}

func (m *model) toggleZoom(string) tea.Cmd {
	m.zoom = !m.zoom && m.sheet == noSheet && m.focus.rows().selected() != ""
	return nil
}

func (m *model) back(string) tea.Cmd {
	switch {
	case m.confirm != nil:
		m.confirm = nil
	case m.sheet != noSheet:
		m.sheet = noSheet
	case m.waiting.form != nil:
		m.waiting.form = nil
	case m.zoom:
		m.zoom = false
	case m.focus == m.history && m.history.filter != "":
		m.history.filter = ""
	case m.inDepth() != nil:
		if !m.inDepth().back() {
			m.sessions.opened = nil
			m.sessions.set(m.status)
		}
	case m.focus == m.sessions && m.sessions.filter != "":
		m.sessions.filter = ""
		m.sessions.set(m.status)
	case len(m.status.Pending) == 0:
		m.show(m.sessions)
	default:
		m.show(m.waiting)
	}
	return nil
}
