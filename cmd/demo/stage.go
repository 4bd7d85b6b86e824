package main

import (
	"os"
	"path/filepath"
	"strings"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// A stage is a desk with KiroHook set up in it, as a user would have it.
type stage struct {
	*host
	*rig.Desk
}

const tmuxSettings = `set -g default-terminal tmux-256color
set -ga terminal-overrides ',*:Tc'
set -g escape-time 0
set -g status-interval 1
set -g status-style 'bg=#24283b,fg=#c8cede'
set -g status-left ' shop '
set -g status-left-length 100
set -g window-status-current-format ''
set -g status-right '#(kirohook status --tmux) '
set -g status-right-length 80
set -g pane-border-style 'fg=#454c5f'
set -g pane-active-border-style 'fg=#454c5f'
`

func newStage(h *host) *stage {
	s := &stage{h, rig.NewDesk(h)}
	s.UseBot(faketelegram.Group)
	writeStory(s.Home, s.Model)
	s.Write(".tmux.conf", tmuxSettings)
	s.Setenv("KIRO_AUTO", "work")
	s.Setenv("npm_config_update_notifier", "false")
	s.Setenv("TMUX_TMPDIR", s.Dir)
	s.Setenv("PATH", strings.Join([]string{
		filepath.Dir(s.Binary), filepath.Dir(rig.OpenCodeBinary(h, rig.OpenCode1)), filepath.Join(rig.Tool("node"), "bin"), os.Getenv("PATH"),
	}, ":"))
	h.Cleanup(func() { _ = s.Command("tmux", "kill-server").Run() })
	s.Run("setup", "opencode", "--yes")
	return s
}

// tmux commands the server that `kirohook up` starts, which is not the desk's own.
func (s *stage) tmux(args ...string) string {
	out, err := s.Command("tmux", append([]string{"-u"}, args...)...).CombinedOutput()
	if err != nil {
		s.Fatalf("tmux %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// up starts the shop's two panes and waits until its OpenCode can take a task.
func (s *stage) up() {
	s.Run("up", "--detach", s.Project("shop"))
	rig.Eventually(s, "OpenCode's prompt", func() bool { return strings.Contains(s.tmux("capture-pane", "-p"), "Ask anything") })
	s.Connected(1)
}
