package ui

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/api"
	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// links is the health of all that the dashboard depends on, the worst first.
func (m *model) links() []state.Link {
	if m.offline == nil && !m.heard {
		return nil
	}
	bridge := api.BridgeLink(m.status, m.options.Version, m.offline)
	if m.offline != nil {
		// The dashboard reconnects, or takes the bridge over, so the person has nothing to mend.
		bridge.Problem.Fix = state.Text{English: tr("Reconnecting. What shows may be out of date.")}
	}
	links := append([]state.Link{bridge}, m.status.Links...)
	for _, agent := range m.status.Agents {
		links = append(links, api.AgentLink(agent))
	}
	order := []state.Health{state.Down, state.Limited, state.Up}
	slices.SortStableFunc(links, func(a, b state.Link) int {
		return cmp.Compare(slices.Index(order, a.Health), slices.Index(order, b.Health))
	})
	return links
}

func troubleLines(links []state.Link, width int) []line {
	return linkLines(slices.DeleteFunc(links, func(l state.Link) bool { return l.Health == state.Up }), width)
}

// briefLinkLines gathers the links that are up into one line.
func briefLinkLines(links []state.Link, width int) []line {
	var up []string
	for _, l := range links {
		if l.Health == state.Up {
			up = append(up, locale.Name(l.Name))
		}
	}
	return append(troubleLines(links, width), labelled(say(theme.Good, theme.Done+" "+tr("up: ")), theme.Text, strings.Join(up, ", "), width)...)
}

func linkLines(links []state.Link, width int) (lines []line) {
	for _, l := range links {
		k := healthMark(l.Health)
		l = locale.Link(l)
		body := join(say(theme.Strong, l.Name), say(k.role, " "+k.word))
		if l.Health == state.Up {
			body = join(body, faint("  "+l.Cause))
		} else if l.Cause != "" {
			body = join(body, plain(tr(": %s", l.Cause)))
		}
		lines = append(lines, hang(say(k.role, k.glyph+" "), body, width)...)
		lines = append(lines, labelled(say(theme.Accent, theme.Out+" "), theme.Accent, l.Fix, width)...)
	}
	return lines
}
