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
		// A question shows its own keys alone.
		only, room := in == inConfirm || in == inLevel, m.width
		if !only {
			room -= hint(help).width()
		}
		for _, b := range m.keys {
			if b.scope != in {
				continue
			}
			b.hint = m.hintFor(b)
			if b.hint != "" && join(l, hint(b)).width() <= room {
				l = join(l, hint(b))
			}
		}
		if only {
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
			b.hint = map[string]string{"y": tr("answer"), "n": tr("dismiss")}[name]
		}
		useless = r == nil || r.Answer != nil || form != nil || name == "a" && len(r.Always) == 0 || r.Unseen != "" && (name == "y" || name == "a")
	case inConfirm:
		if useless = name == "s" || name == "p"; m.confirm.scoped != nil {
			useless = name == "enter"
		}
	case inRules:
		rule := m.rules.rule()
		useless = rule == nil || rule.Origin == state.FromSettings
	case inQuestion:
		useless = form == nil || name == "t" && !form.takesText()
	case inSessions:
		s := m.steered()
		useless = name != "t" && s == nil || (name == "x" || name == "s") && !s.Busy() || m.inDepth() != nil && name != "t" && name != "x"
	case inDepth:
		b.hint = m.inDepth().hint(b)
	case inMenu, inSuggestions:
		useless = len(m.menu.items) == 0 && name != "/"
	case inQueue:
		task := m.queued()
		useless = task == nil || name == "c" && task.State != state.SetAside && task.State != state.OverBudget
	case inDeliveries:
		d := m.deliveries.undelivered()
		useless = d == nil || name == "d" && d.State == state.DeliveryDropped
	case everywhere:
		inside := m.zoom || m.sheet != noSheet || form != nil
		useless = name == "?" || name == "esc" && !inside && m.focus != m.rules || name == "enter" && (inside || m.focus.rows().selected() == "") ||
			name == "enter" && m.focus == m.sessions || name != "q" && m.inDepth() != nil ||
			(name == "A" || name == "R") && (inside || !m.hasRules()) || name == "R" && m.focus == m.rules ||
			name == "S" && (inside || m.focus != m.rules) || name == "Q" && (inside || len(m.status.Queue) == 0)
	}
	if useless {
		return ""
	}
	return b.hint
}
