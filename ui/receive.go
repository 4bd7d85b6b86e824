package ui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// receive hands a status to the panes, and rings for a new request or pause.
func (m *model) receive(status state.Status) tea.Cmd {
	// A request that is asked again is a new one.
	type asking struct {
		id    string
		round int
	}
	known := make(map[asking]bool, len(m.status.Pending))
	for _, r := range m.status.Pending {
		known[asking{r.ID, r.Round}] = true
	}
	arrived := slices.ContainsFunc(status.Pending, func(r state.Request) bool { return !known[asking{r.ID, r.Round}] })
	paused := slices.ContainsFunc(status.Pauses, func(p state.Pause) bool {
		return !slices.ContainsFunc(m.status.Pauses, func(old state.Pause) bool { return old.ID == p.ID })
	})
	calm := !slices.ContainsFunc(m.status.Pending, unanswered)
	if m.heard && !slices.EqualFunc(m.status.Pending, status.Pending, func(a, b state.Request) bool { return shownOf(a) == shownOf(b) }) {
		m.guard.lastStir = m.now()
	}
	first, selected := !m.heard, m.focus.rows().selected()
	if m.offline != nil {
		// What failed to load meanwhile is read again.
		m.sessions.reply.version, m.deliveries.whole.version, m.history.found.version = "", "", ""
		m.live.feeds.version = ""
		if d := m.sessions.opened; d != nil {
			d.transcript.version, d.changes.files.version, d.changes.patch.version = "", "", ""
		}
	}
	m.status, m.heard, m.offline = status, true, nil
	m.waiting.set(status)
	m.sessions.set(status)
	m.deliveries.set(status)
	m.rules.stale++
	for _, p := range m.panes[1:] {
		if p != m.focus && p != m.interrupted && (p != m.sessions || m.sessions.opened == nil) {
			p.rows().at = 0 // Out of focus, a list shows its newest rows.
		}
	}
	if m.focus.rows().selected() != selected {
		m.zoom = false
	}
	if len(status.Pending) == 0 && (first || len(known) > 0) {
		m.returnToWork()
	}
	if !arrived && !paused || first {
		return nil
	}
	m.unshown = m.unshown || arrived && calm
	return tea.Raw("\a")
}

// showArrival brings the first waiting request to the screen, as soon as the person is neither typing nor deciding something.
func (m *model) showArrival(now time.Time) {
	if !m.unshown || m.engaged() || m.guard.holds(final) {
		return
	}
	if m.unshown = false; len(m.status.Pending) == 0 {
		return
	}
	if m.focus != m.waiting {
		m.interrupted = m.focus
	}
	m.waiting.at, m.guard.lastStir = max(slices.IndexFunc(m.status.Pending, unanswered), 0), now
	m.show(m.waiting)
}

// engaged reports whether the person is typing or deciding something.
func (m *model) engaged() bool { return m.prompt != nil || m.confirm != nil || m.sheet == levelSheet }

// returnToWork leaves the Waiting pane once nothing waits: for where the person was, or else for the sessions.
func (m *model) returnToWork() {
	back := m.interrupted
	if m.interrupted = nil; back == nil || back == m.waiting {
		back = m.sessions
	}
	if m.focus == m.waiting {
		m.focus = back
	}
}

// connected is the first OpenCode that can take a call, or nil.
func connected(agents []state.Agent) *state.Agent {
	if i := slices.IndexFunc(agents, func(a state.Agent) bool { return a.Connected }); i >= 0 {
		return &agents[i]
	}
	return nil
}
