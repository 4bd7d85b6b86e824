package ui

import (
	"fmt"
	"image"

	"kirohook/theme"
)

// header is the tabs. What waits is loud on every one of them.
func (m *model) header() (l line) {
	if m.width >= 56 {
		l = say(theme.Strong, " KiroHook ")
	}
	for i, p := range m.panes {
		name, role := string(p.scope()), theme.Faint
		if m.width < 44 && p != m.focus {
			name = name[:1]
		}
		if m.width >= 72 {
			name = fmt.Sprint(i+1, " ", name)
		}
		if p == m.focus {
			role = theme.AccentBadge
		}
		if n := len(m.status.Pending); p == m.waiting && n > 0 {
			format := "%s %d"
			if m.width >= 60 {
				format = "%s (%d)"
			}
			name, role = fmt.Sprintf(format, name, n), theme.WarningBadge
			if m.waiting.high > 0 {
				role = theme.DangerBadge
			}
		}
		x := l.width()
		l = join(l, say(role, " "+name+" "))
		m.zones = append(m.zones, zone{area: image.Rect(x, 0, l.width(), 1), click: func(int) { m.show(p) }})
	}
	var tasks, muted string
	if m.status.Tasks > 0 {
		tasks = count(m.status.Tasks, "task") + " held"
	}
	if m.status.Muted {
		muted = "reports muted"
	}
	return spread(l, faint(dotted(tasks, muted)+" "), m.width)
}
