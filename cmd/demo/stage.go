package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/model"
	"kirohook/cmd/internal/rig"
)

// A stage is a HOME with KiroHook set up in it, as a user would have it.
type stage struct {
	*host
	home     *rig.Home
	telegram *botapi.Server
	owner    botapi.Person
	binary   string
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
set -g pane-border-style 'fg=#454c5f'
set -g pane-active-border-style 'fg=#454c5f'
`

func newStage(h *host) *stage {
	s := &stage{host: h, binary: rig.Binary(h), home: rig.NewHome(h), telegram: botapi.Start(h)}
	s.owner = s.telegram.Person(botapi.Owner, botapi.Group)
	script := model.Start(h)
	s.home.ConfigureOpenCode(script.URL)
	writeStory(s.home, script)
	s.home.Write(".tmux.conf", tmuxSettings)
	for name, value := range map[string]string{
		"PATH": strings.Join([]string{
			filepath.Dir(s.binary), filepath.Dir(rig.OpenCodeBinary(h, rig.OpenCode1)), filepath.Join(rig.Tool("node"), "bin"), os.Getenv("PATH"),
		}, ":"),
		"TMUX_TMPDIR":         s.home.Dir,
		"KIRO_TELEGRAM_TOKEN": botapi.Token,
		"KIRO_TELEGRAM_API":   s.telegram.URL,
		"KIRO_CHAT":           fmt.Sprint(botapi.Group),
		"KIRO_ALLOWED_USERS":  fmt.Sprint(botapi.Owner),
	} {
		s.home.Setenv(name, value)
	}
	h.Cleanup(func() { _ = s.home.Command("tmux", "kill-server").Run() })
	s.run(s.binary, "setup", "opencode", "--yes")
	return s
}

func (s *stage) run(program string, args ...string) string {
	out, err := s.home.Command(program, args...).CombinedOutput()
	if err != nil {
		s.Fatalf("%s %s: %v\n%s", filepath.Base(program), strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (s *stage) tmux(args ...string) string { return s.run("tmux", append([]string{"-u"}, args...)...) }

// up starts the shop's two panes and waits until its OpenCode can take a task.
func (s *stage) up() {
	s.run(s.binary, "up", "--detach", s.home.Project("shop"))
	rig.Eventually(s, "OpenCode's prompt", func() bool { return strings.Contains(s.tmux("capture-pane", "-p"), "Ask anything") })
	s.until("OpenCode to connect", func(status state.Status) bool { return len(status.Agents) > 0 })
}

func (s *stage) until(what string, done func(state.Status) bool) {
	rig.Eventually(s, what, func() bool {
		var status state.Status
		out, err := s.home.Command(s.binary, "status", "--json").Output()
		return err == nil && json.Unmarshal(out, &status) == nil && done(status)
	})
}

// request waits for an open request whose command holds text.
func (s *stage) request(text string) (id string) {
	s.until("a request for "+text, func(status state.Status) bool {
		i := slices.IndexFunc(status.Pending, func(r state.Request) bool { return strings.Contains(r.Command, text) })
		if i >= 0 {
			id = status.Pending[i].ID
		}
		return i >= 0
	})
	return id
}
