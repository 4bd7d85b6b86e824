package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// resumer is a Client that can end a pause of the watchdog's.
type resumer interface {
	Resume(ctx context.Context, id string) (state.Pause, error)
}

// pause is the one that the footer shows and the key ends: that of the
// selected session or request, or else the oldest. It is nil if there is none.
func (m *model) pause() *state.Pause {
	if len(m.status.Pauses) == 0 {
		return nil
	}
	var root string
	if s := m.steered(); s != nil && m.focus == m.sessions {
		root = s.ID
	} else if r := m.waiting.request(); r != nil && m.focus == m.waiting {
		root = r.Root
	}
	return &m.status.Pauses[max(0, slices.IndexFunc(m.status.Pauses, func(p state.Pause) bool { return p.Session == root }))]
}

// pausedIn names what a pause holds.
func (m *model) pausedIn(p *state.Pause) string {
	if i := slices.IndexFunc(m.status.Sessions, func(s state.Session) bool { return s.ID == p.Session }); i >= 0 {
		return cmp.Or(state.Project(m.status.Sessions[i].Directory), p.Session)
	}
	return cmp.Or(p.Session, tr("all sessions"))
}

// pauseLine stays above the keys on every tab while something is paused.
func (m *model) pauseLine() []line {
	p := m.pause()
	if p == nil {
		return nil
	}
	lead := tr("Paused")
	if p.Unheld {
		lead = tr("Still running")
	}
	cause := map[state.PauseCause]string{state.InLoop: tr("a loop"), state.OverTurnBudget: tr("turn's budget"), state.OverDayBudget: tr("day's budget")}[p.Cause]
	left := say(theme.Warning, theme.Alert+" "+dotted(lead+tr(": %s", cause), firstLine(m.pausedIn(p))))
	if more := len(m.status.Pauses) - 1; more > 0 {
		left = join(left, faint(" +"+tr("%d pauses", more)))
	}
	key := join(say(theme.Accent, " c"), faint(" "+tr("go on")))
	return []line{join(left.fit(m.width-2-key.width()), key)}
}

// pauseNote is what a session's detail says of its pause.
func pauseNote(pauses []state.Pause, root string) string {
	var lines []string
	for _, p := range pauses {
		if p.Session == root || p.Session == "" {
			lines = append(append(lines, locale.Of(p.Why)), p.Calls...)
		}
	}
	return strings.Join(lines, "\n")
}

func (m *model) goOn(string) tea.Cmd {
	p := m.pause()
	client, can := m.client.(resumer)
	if p == nil || !can || m.tooSmall() {
		m.tell(theme.Faint, tr("No pause is shown."))
		return nil
	}
	m.ask(tr("Enter lets %s go on. %s", firstLine(m.pausedIn(p)), p.Why), call(func() (string, error) {
		_, err := client.Resume(m.ctx, p.ID)
		return tr("The pause is over."), err
	}))
	return nil
}
