package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// links is the health of all that the dashboard depends on, the worst first.
func (m *model) links() []state.Link {
	bridge := state.Link{Name: "bridge", Health: state.Up, Cause: m.status.Version}
	switch {
	case m.offline != nil:
		bridge.Health, bridge.Cause, bridge.Fix = state.Down, m.offline.Error(), "Reconnecting. What shows may be out of date."
	case !m.heard:
		return nil
	case m.status.Version != m.options.Version:
		bridge.Health, bridge.Fix = state.Limited, "Restart the older one."
		bridge.Cause = fmt.Sprintf("its version is %s, and this dashboard's is %s", m.status.Version, m.options.Version)
	}
	links := append([]state.Link{bridge}, m.status.Links...)
	for _, a := range m.status.Agents {
		name := strings.TrimSpace("opencode " + state.Project(a.Directory))
		switch {
		case !a.Connected:
			links = append(links, state.Link{Name: name, Health: state.Limited, Cause: "not connected", Fix: "Answers are stored until it is back."})
		case a.Broken:
			links = append(links, state.Link{Name: name, Health: state.Down, Cause: strings.Join(a.Warnings, " ")})
		case len(a.Warnings) == 0:
			links = append(links, state.Link{Name: name, Health: state.Up, Cause: a.Version})
		default:
			links = append(links, state.Link{Name: name, Health: state.Limited, Cause: strings.Join(a.Warnings, " ")})
		}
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
			up = append(up, l.Name)
		}
	}
	return append(troubleLines(links, width), labelled(say(theme.Good, theme.Done+" up: "), theme.Text, strings.Join(up, ", "), width)...)
}

func linkLines(links []state.Link, width int) (lines []line) {
	for _, l := range links {
		k := healthMark(l.Health)
		body := join(say(theme.Strong, l.Name), say(k.role, " "+k.word))
		if l.Health == state.Up {
			body = join(body, faint("  "+l.Cause))
		} else if l.Cause != "" {
			body = join(body, plain(": "+l.Cause))
		}
		lines = append(lines, hang(say(k.role, k.glyph+" "), body, width)...)
		lines = append(lines, labelled(say(theme.Accent, theme.Out+" "), theme.Accent, l.Fix, width)...)
	}
	return lines
}
