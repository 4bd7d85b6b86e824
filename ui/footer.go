package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/theme"
)

const flashTime = 5 * time.Second

// A flash is a remark above the keys. It goes at the next key, and by itself
// unless it tells of a failure.
type flash struct {
	role  theme.Role
	text  string
	until time.Time
}

func (m *model) tell(role theme.Role, text string) {
	m.flash = flash{role: role, text: text}
	if role != theme.Danger {
		m.flash.until = m.now().Add(flashTime)
	}
}

func (m *model) footer() (lines []line) {
	var remark []line
	if m.confirm != nil {
		remark = prose(theme.WarningBadge, m.confirm.question, m.width-2)
	} else if m.sheet == levelSheet {
		remark = prose(theme.WarningBadge, m.levels.question(), m.width-2)
	} else {
		remark = m.pauseLine()
	}
	remark = append(remark, prose(m.flash.role, m.flash.text, m.width-2)...)
	lines = indented(remark[:min(len(remark), m.height/4)])
	if m.prompt == nil {
		return append(lines, m.hints())
	}
	input, x := m.prompt.view(m.width - 2)
	m.cursor = tea.NewCursor(x+1, m.height-1)
	label := spread(say(theme.Accent, m.prompt.label), faint("enter · esc"), m.width-2)
	return append(lines, indented([]line{label.fit(m.width - 2), input})...)
}
