package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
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

// call runs a call to the bridge off the program's goroutine, and tells its result.
func call(do func() (string, error)) tea.Cmd {
	return func() tea.Msg {
		text, err := do()
		return effect(func(m *model) {
			if err != nil {
				m.tell(theme.Danger, err.Error())
			} else {
				m.tell(theme.Good, text)
			}
		})
	}
}

func (m *model) footer() (lines []line) {
	var remark []line
	if m.confirm != nil {
		remark = prose(theme.WarningBadge, m.confirm.question, m.width-2)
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

// hints are the keys that would do something now, as many as fit before "? keys".
func (m *model) hints() line {
	hint := func(b binding) line { return join(say(theme.Accent, " "+b.Help().Key), faint(" "+b.hint+" ")) }
	help, _ := m.find("?", everywhere)
	var l line
	for _, in := range m.scopes() {
		for _, b := range m.keys {
			if b.hint = m.hintFor(b); b.scope == in && b.hint != "" && join(l, hint(b), hint(help)).width() <= m.width {
				l = join(l, hint(b))
			}
		}
		if in == inConfirm {
			return l
		}
	}
	return join(l, gap(m.width-l.width()-hint(help).width()), hint(help))
}

func (m *model) hintFor(b binding) string {
	r, form, name := m.waiting.request(), m.waiting.form, b.Help().Key
	useless := false
	switch b.scope {
	case inWaiting:
		if r != nil && r.Kind == state.KindQuestion {
			b.hint = map[string]string{"y": "answer", "n": "dismiss"}[name]
		}
		useless = r == nil || r.Answer != nil || form != nil || name == "a" && len(r.Always) == 0 || r.Unseen != "" && (name == "y" || name == "a")
	case inQuestion:
		useless = form == nil || name == "t" && !form.open()
	case inSessions:
		useless = m.steered() == nil && name != "t"
	case inDeliveries:
		useless = m.deliveries.undelivered() == nil
	case everywhere:
		inside := m.zoom || m.sheet != noSheet || form != nil
		useless = name == "?" || name == "esc" && !inside || name == "enter" && (inside || m.focus.rows().selected() == "")
	}
	if useless {
		return ""
	}
	return b.hint
}
