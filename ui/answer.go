package ui

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// shown is what a person decides on. If any of it changes, they have not seen it yet.
type shown struct {
	id, command, diff, risk, unseen, directory string
	answered                                   bool
	round                                      int
}

func shownOf(r state.Request) shown {
	return shown{r.ID, r.Command, r.Diff, r.Risk, r.Unseen, r.Directory, r.Answer != nil, r.Round}
}

func unanswered(r state.Request) bool { return r.Answer == nil }

// onScreen is the request whose detail shows, or nil.
func (m *model) onScreen() *state.Request {
	if m.focus != m.waiting || m.sheet != noSheet || m.tooSmall() {
		return nil
	}
	return m.waiting.request()
}

// followShown withdraws whatever was begun on a request that no longer shows.
func (m *model) followShown(now time.Time) {
	var current shown
	if r := m.onScreen(); r != nil {
		current = shownOf(*r)
	}
	if current == m.shown {
		return
	}
	if m.guard.change(now) || m.confirm != nil || m.waiting.form != nil {
		m.tell(theme.Warning, tr("Ignored: the request changed."))
	}
	m.shown, m.confirm, m.waiting.form = current, nil, nil
	m.changes++
}

// answerable is the shown request if it can take the answer. Otherwise it says why not.
func (m *model) answerable(approving bool) *state.Request {
	switch r := m.onScreen(); {
	case r == nil:
		m.tell(theme.Faint, tr("Nothing is waiting."))
	case r.Answer != nil:
		m.tell(theme.Warning, tr("%s has its answer, which waits for OpenCode.", r.ID))
		if next := slices.IndexFunc(m.waiting.requests, unanswered); next >= 0 {
			m.waiting.at = next
		}
	case approving && r.Unseen != "":
		m.tell(theme.Warning, tr("It can't be shown in full, so only OpenCode can approve it."))
	default:
		return r
	}
	return nil
}

// unreadWarning starts a question about a command whose end has not been on the screen.
func (m *model) unreadWarning() string {
	if m.reader.read {
		return ""
	}
	return tr("There is more of the command below. ")
}

func (m *model) approve(string) tea.Cmd {
	r := m.answerable(true)
	if r == nil {
		return nil
	}
	run := m.answer(r.ID, state.Answer{Decision: state.Once})
	switch {
	case r.Kind == state.KindQuestion:
		if m.waiting.form == nil && len(r.Questions) > 0 {
			m.waiting.form = &form{request: *r, cursor: -1}
		}
	case highRisk(r):
		m.ask(m.unreadWarning()+tr("High risk: Enter runs it."), run)
	case !m.reader.read:
		m.ask(m.unreadWarning()+tr("Enter runs it anyway."), run)
	default:
		return run
	}
	return nil
}

func (m *model) allowAlways(string) tea.Cmd {
	switch r := m.answerable(true); {
	case r == nil:
	case len(r.Always) == 0:
		m.tell(theme.Warning, tr("This request can't be allowed always."))
	case !m.hasRules():
		m.ask(m.unreadWarning()+tr("Enter allows this always."), m.answer(r.ID, state.Answer{Decision: state.Always}))
		m.confirm.always = tr("OpenCode stops asking, until it restarts, for:")
		if r.Lasting {
			m.confirm.always = tr("OpenCode stops asking, for good, for:")
		}
	default:
		rule := func(scope state.Scope) tea.Cmd {
			return m.answer(r.ID, state.Answer{Decision: state.Always, Scope: scope})
		}
		m.ask(m.unreadWarning()+tr("Run it, and keep the rule for:"), rule(state.ForSession))
		m.confirm.always, m.confirm.scoped = tr("The rule allows, without asking:"), rule
	}
	return nil
}

// keepRuleFor answers the question that allowAlways asks, and withdraws any other.
func keepRuleFor(scope state.Scope) action {
	return func(m *model, _ string) tea.Cmd {
		c := m.confirm
		if m.confirm = nil; c == nil || c.scoped == nil {
			return nil
		}
		return c.scoped(scope)
	}
}

func (m *model) reject(string) tea.Cmd {
	r := m.answerable(false)
	if r == nil {
		return nil
	}
	m.waiting.form = nil
	reject := m.answer(r.ID, state.Answer{Decision: state.Reject})
	if others := m.rejectedAlong(r); others > 0 {
		m.ask(tr("OpenCode rejects the session's %d other requests too. Enter rejects them all.", others), reject)
		return nil
	}
	return reject
}

// rejectedAlong counts the open requests that OpenCode would reject along with this one.
func (m *model) rejectedAlong(r *state.Request) (others int) {
	inOpenCode := func(r *state.Request) bool {
		return r.Kind != state.KindQuestion && r.Kind != state.KindConfirm && r.Gated == "" && r.Answer == nil
	}
	for i := range m.status.Pending {
		if o := &m.status.Pending[i]; o.ID != r.ID && o.Agent == r.Agent && o.Session == r.Session && inOpenCode(o) && inOpenCode(r) {
			others++
		}
	}
	return others
}

// The prompt outlives its request, so that the rest of a message is never read as keys.
func (m *model) rejectWithMessage(string) tea.Cmd {
	switch r := m.answerable(false); {
	case r == nil:
	case r.Kind == state.KindQuestion:
		m.tell(theme.Warning, tr("A question takes no message: y answers it, and n dismisses it."))
	default:
		label := tr("Reject %s and say why", r.ID)
		if others := m.rejectedAlong(r); others > 0 {
			label = tr("Reject %s and %d more, and say why", r.ID, others)
		}
		m.prompt = &prompt{label: label, care: alone, submit: func(text string) tea.Cmd {
			return m.answer(r.ID, state.Answer{Decision: state.Reject, Message: text})
		}}
	}
	return nil
}

// answer is where every answer leaves. It is bound to its request by id.
func (m *model) answer(id string, answer state.Answer) tea.Cmd {
	answer.Place = state.InDashboard
	return func() tea.Msg {
		verdict, err := m.client.Answer(m.ctx, id, answer)
		role, text := theme.Good, cmp.Or(locale.Of(verdict.Said), verdict.Text)
		switch r := verdict.Request; {
		case err != nil:
			role, text = theme.Danger, locale.Explain(err)
		case r.Outcome == "" && r.Answer == nil:
			role = theme.Danger
		case verdict.Late || r.Outcome == "":
			role = theme.Warning
		}
		// By now the next request may show, which a bare "Approved." would seem to be about.
		return effect(func(m *model) { m.tell(role, id+": "+text) })
	}
}
