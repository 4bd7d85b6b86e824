package ui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// A lost bridge is usually taken over at once, so the first tries are quick.
const firstRetry, lastRetry = 10 * time.Millisecond, time.Second

type offlineMsg struct{ err error }

// watch sends each status, and each loss of the bridge, until ctx ends.
func watch(ctx context.Context, client Client, send func(tea.Msg)) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := client.Watch(ctx, func(status state.Status) {
			pause = firstRetry
			send(status)
		})
		if ctx.Err() != nil {
			return
		}
		send(offlineMsg{err})
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// receive hands a status to the panes, and rings for a new request.
func (m *model) receive(status state.Status) tea.Cmd {
	known := make(map[string]bool, len(m.status.Pending))
	for _, id := range m.waiting.ids {
		known[id] = true
	}
	arrived := slices.ContainsFunc(status.Pending, func(r state.Request) bool { return !known[r.ID] })
	first, selected := !m.heard, m.focus.rows().selected()
	if m.offline != nil {
		// What failed to load meanwhile is read again.
		m.sessions.reply.version, m.deliveries.whole.version, m.history.found.version = "", "", ""
	}
	m.status, m.heard, m.offline = status, true, nil
	m.waiting.set(status)
	m.sessions.set(status)
	m.deliveries.set(status)
	for _, p := range m.panes[1:] {
		if p != m.focus {
			p.rows().at = 0 // Out of focus, a list shows its newest rows.
		}
	}
	if m.focus.rows().selected() != selected {
		m.zoom = false
	}
	if !arrived || first {
		return nil
	}
	if len(known) == 0 && m.prompt == nil && m.confirm == nil {
		m.show(m.waiting)
	}
	return tea.Raw("\a")
}
