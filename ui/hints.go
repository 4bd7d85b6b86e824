package ui

import (
	"kirohook/bridge/state"
	"kirohook/theme"
)

// hints are the keys that would do something now, as many as fit before "? keys".
func (m *model) hints() line {
	hint := func(b binding) line { return join(say(theme.Accent, " "+b.Help().Key), faint(" "+b.hint+" ")) }
	help, _ := m.find("?", everywhere)
	var l line
	for _, in := range m.scopes() {
		for _, b := range m.keys {
			if b.scope != in {
				continue
			}
			b.hint = m.hintFor(b)
			if b.hint != "" && join(l, hint(b), hint(help)).width() <= m.width {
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
		useless = form == nil || name == "t" && !form.takesText()
	case inSessions:
		s := m.steered()
		useless = name != "t" && s == nil || name == "x" && !s.Busy()
	case inDeliveries:
		d := m.deliveries.undelivered()
		useless = d == nil || name == "d" && d.State == state.DeliveryDropped
	case everywhere:
		inside := m.zoom || m.sheet != noSheet || form != nil
		useless = name == "?" || name == "esc" && !inside || name == "enter" && (inside || m.focus.rows().selected() == "")
	}
	if useless {
		return ""
	}
	return b.hint
}
