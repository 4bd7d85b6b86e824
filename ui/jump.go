package ui

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

func (m *model) jump(string) tea.Cmd {
	s := m.steered()
	i := slices.IndexFunc(m.status.Agents, func(a state.Agent) bool { return s != nil && a.ID == s.Agent })
	if i < 0 || m.status.Agents[i].Pane == "" {
		m.tell(theme.Warning, tr("No tmux pane is known for it. Start OpenCode with `kirohook up`."))
		return nil
	}
	agent := m.status.Agents[i]
	return call(func() (string, error) { return selectPane(m.ctx, agent) })
}

// selectPane brings an OpenCode's pane to the front, and returns what is left for the person to do.
func selectPane(ctx context.Context, agent state.Agent) (string, error) {
	if strings.Trim(agent.Pane, "%0123456789") != "" {
		return "", errors.New(tr("its OpenCode gave no valid tmux pane"))
	}
	tmux := func(args ...string) ([]byte, error) {
		if agent.Tmux != "" {
			args = append([]string{"-S", agent.Tmux}, args...)
		}
		return exec.CommandContext(ctx, "tmux", args...).CombinedOutput()
	}
	if out, err := tmux("select-window", "-t", agent.Pane, ";", "select-pane", "-t", agent.Pane); err != nil {
		return "", errors.New(tr("tmux could not select the pane: %s", cmp.Or(strings.TrimSpace(string(out)), err.Error())))
	}
	if strings.HasPrefix(os.Getenv("TMUX"), agent.Tmux+",") {
		if _, err := tmux("switch-client", "-t", agent.Pane); err == nil {
			return "", nil
		}
	}
	return tr("Its pane is selected. Attach to its tmux session to see it."), nil
}
