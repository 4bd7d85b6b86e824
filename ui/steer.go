package ui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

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
	label := "Task for OpenCode"
	if s := m.steered(); s != nil {
		task.Session, label = s.ID, "Task for "+state.Project(s.Directory)
	} else if i := slices.IndexFunc(m.status.Agents, func(a state.Agent) bool { return a.Connected }); i >= 0 {
		if task.Directory = m.status.Agents[i].Directory; task.Directory == "" {
			task.Directory, _ = os.Getwd()
		}
		label = "Task for " + state.Project(task.Directory)
	}
	p := &prompt{label: label, care: deliberate}
	p.submit = func(text string) tea.Cmd {
		task := task
		if task.Text = text; text == "" {
			return nil
		}
		return func() tea.Msg {
			sent, err := m.client.Send(m.ctx, task)
			return effect(func(m *model) { m.taskSent(p, sent, err) })
		}
	}
	m.prompt = p
	return nil
}

// taskSent gives a task that failed back to the person, so that their text is not lost.
func (m *model) taskSent(p *prompt, sent state.Sent, err error) {
	switch name := cmp.Or(sent.Session.Title, state.Project(sent.Session.Directory)); {
	case err != nil:
		if m.tell(theme.Danger, err.Error()); m.prompt == nil && m.confirm == nil && m.focus == m.sessions {
			m.prompt = p
		}
	case sent.Queued:
		m.tell(theme.Good, "Queued behind the running turn of "+name+".")
	default:
		m.tell(theme.Good, "Sent to "+name+".")
	}
}

func (m *model) stopTurn(string) tea.Cmd {
	s := m.steered()
	if s == nil || !s.Busy() {
		m.tell(theme.Faint, "No turn is running there.")
		return nil
	}
	m.ask("Enter stops the turn in "+state.Project(s.Directory)+".", call(func() (string, error) { return "Stopped.", m.client.Stop(m.ctx, s.ID) }))
	return nil
}

func (m *model) jump(string) tea.Cmd {
	s := m.steered()
	i := slices.IndexFunc(m.status.Agents, func(a state.Agent) bool { return s != nil && a.ID == s.Agent })
	if i < 0 || m.status.Agents[i].Pane == "" {
		m.tell(theme.Warning, "No tmux pane is known for it. Start OpenCode with `kirohook up`.")
		return nil
	}
	agent := m.status.Agents[i]
	return call(func() (string, error) {
		if strings.Trim(agent.Pane, "%0123456789") != "" {
			return "", errors.New("its OpenCode gave no valid tmux pane")
		}
		tmux := func(args ...string) ([]byte, error) {
			if agent.Tmux != "" {
				args = append([]string{"-S", agent.Tmux}, args...)
			}
			return exec.CommandContext(m.ctx, "tmux", args...).CombinedOutput()
		}
		if out, err := tmux("select-window", "-t", agent.Pane, ";", "select-pane", "-t", agent.Pane); err != nil {
			return "", fmt.Errorf("tmux could not select the pane: %s", cmp.Or(strings.TrimSpace(string(out)), err.Error()))
		}
		if strings.HasPrefix(os.Getenv("TMUX"), agent.Tmux+",") {
			if _, err := tmux("switch-client", "-t", agent.Pane); err == nil {
				return "", nil
			}
		}
		return "Its pane is selected. Attach to its tmux session to see it.", nil
	})
}
