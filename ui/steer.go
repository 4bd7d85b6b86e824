package ui

import (
	"cmp"
	"context"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// steered is the selected session's root, which is what takes a task or a stop.
func (m *model) steered() *state.Session {
	if len(m.sessions.nodes) == 0 {
		return nil
	}
	return m.sessions.nodes[m.sessions.at].root
}

func (m *model) sendTask(string) tea.Cmd {
	var task state.Task
	label := tr("Task for %s", "OpenCode")
	if s := m.steered(); s != nil {
		task.Session, label = s.ID, tr("Task for %s", state.Project(s.Directory))
	} else if agent := connected(m.status.Agents); agent != nil {
		task.Directory = agent.Directory
		if task.Directory == "" {
			task.Directory, _ = os.Getwd()
		}
		label = tr("Task for %s", state.Project(task.Directory))
	}
	m.askTask(label, task)
	return nil
}

func (m *model) steerTurn(string) tea.Cmd {
	if s := m.steered(); s == nil || !s.Busy() {
		m.tell(theme.Faint, tr("No turn is running there."))
	} else {
		m.askTask(tr("Steer the turn in %s", state.Project(s.Directory)), state.Task{Session: s.ID, Steer: true})
	}
	return nil
}

// askTask sends the task with the text that the person types.
func (m *model) askTask(label string, task state.Task) {
	p := &prompt{label: label, care: deliberate, sends: true}
	p.submit = func(text string) tea.Cmd {
		if text == "" {
			return nil
		}
		task := task
		task.Text = text
		return func() tea.Msg {
			sent, err := m.client.Send(m.ctx, task)
			return effect(func(m *model) { m.taskSent(p, sent, err) })
		}
	}
	m.prompt = p
}

// taskSent gives a task that failed back to the person, so that their text is not lost.
func (m *model) taskSent(p *prompt, sent state.Sent, err error) {
	switch name := cmp.Or(sent.Session.Title, state.Project(sent.Session.Directory)); {
	case err != nil:
		m.tell(theme.Danger, locale.Explain(err))
		m.failed = append(m.failed, p)
	case sent.Steered:
		m.tell(theme.Good, tr("%s reads it at its next step.", name))
	case sent.Queued:
		m.tell(theme.Good, tr("Queued behind the running turn of %s.", name))
	default:
		m.tell(theme.Good, tr("Sent to %s.", name))
	}
}

// giveBack opens the prompt of a task that failed, once the person is back at the sessions.
// Nobody asked for it, so only an Enter that stands alone sends it again.
func (m *model) giveBack(now time.Time) {
	if len(m.failed) == 0 || m.engaged() || m.focus != m.sessions || m.sheet != noSheet || !m.guard.due.IsZero() {
		return
	}
	m.prompt, m.failed = m.failed[0], m.failed[1:]
	m.prompt.care, m.guard.lastChange = alone, now
}

func (m *model) stopTurn(string) tea.Cmd {
	s := m.steered()
	if s == nil || !s.Busy() {
		m.tell(theme.Faint, tr("No turn is running there."))
		return nil
	}
	m.ask(tr("Enter stops the turn in %s.", state.Project(s.Directory)), call(func() (string, error) { return tr("Stopped."), m.client.Stop(m.ctx, s.ID) }))
	return nil
}

// compacter is a Client that can have a session's history replaced with a summary.
type compacter interface {
	Compact(ctx context.Context, session string) error
}

func (m *model) compact(string) tea.Cmd {
	if s := m.steered(); s == nil {
		m.tell(theme.Faint, tr("Select a session first."))
	} else if s.Busy() {
		m.tell(theme.Warning, tr("It can be compacted once its turn has ended."))
	} else if client, can := able[compacter](m); can {
		name := firstLine(cmp.Or(s.Title, state.Project(s.Directory)))
		m.ask(tr("Enter replaces what the agent remembers of %s with a summary.", name),
			call(func() (string, error) { return tr("Compacting…"), client.Compact(m.ctx, s.ID) }))
	}
	return nil
}
