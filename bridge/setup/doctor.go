package setup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Doctor checks every link and prints a fix for each fault. It changes
// nothing, and returns an error if a link is broken.
func (s *Setup) Doctor(ctx context.Context) error {
	var unread error
	s.settings, unread = config.Load(s.opts.Paths)
	status, noBridge := s.bridgeStatus(ctx)

	var broken []string
	section := func(name string, check func() []state.Link) {
		s.heading(name)
		links := check()
		s.links(links)
		for _, link := range failures(links) {
			broken = append(broken, link.Name)
		}
	}
	section("KiroHook", func() []state.Link {
		return slices.Concat(s.checkSettings(unread), s.checkBridge(status, noBridge), []state.Link{s.checkDatabase(), s.checkModes(), checkTmux()})
	})
	section("OpenCode", func() []state.Link { return s.checkOpenCode(ctx, status.Agents) })
	if unread == nil {
		section("Telegram", func() []state.Link { return s.checkChat(ctx, status.Links) })
	}
	s.print("\n")
	if len(broken) > 0 {
		return fmt.Errorf("broken or not installed: %s", strings.Join(slices.Compact(broken), ", "))
	}
	s.print("%s\n", s.bold("Nothing is broken."))
	return nil
}

func (s *Setup) checkSettings(unread error) []state.Link {
	links := []state.Link{up("settings", s.short(s.opts.Paths.File))}
	if unread != nil {
		links[0] = down("settings", unread.Error(), "Mend that, and run this again to check the chat too.")
	} else if !exists(s.opts.Paths.File) {
		links[0].Cause = "the defaults and the environment"
	}
	for _, hint := range config.Misspelt() {
		links = append(links, limited("settings", hint, "Rename the variable."))
	}
	return links
}

const restartBridge = "Run `kirohook setup service` again, or quit and start `kirohook` or `kirohook serve`."

func (s *Setup) checkBridge(status state.Status, err error) []state.Link {
	switch {
	case errors.Is(err, api.ErrNoBridge):
		return []state.Link{down("bridge", "No bridge is running", "Start `kirohook`, or run `kirohook setup service` to keep one running.")}
	case err != nil:
		return []state.Link{down("bridge", err.Error(), restartBridge)}
	case status.Version != s.opts.Version:
		return []state.Link{limited("bridge", "The running bridge is "+status.Version+", and this program is "+s.opts.Version, restartBridge)}
	}
	return []state.Link{up("bridge", "running, "+status.Version)}
}

func (s *Setup) checkDatabase() state.Link {
	if !exists(s.opts.Paths.Database()) {
		return up("database", "none yet: the bridge makes it")
	}
	if err := store.Check(s.opts.Paths.Database()); err != nil {
		return down("database", err.Error(), "If it is damaged, restart the bridge, which sets it aside and starts a new one.")
	}
	return up("database", s.short(s.opts.Paths.Database()))
}

func checkTmux() state.Link {
	path, err := exec.LookPath("tmux")
	if err != nil {
		return limited("tmux", "tmux is not on PATH, and `kirohook up` needs it", "Run `brew install tmux` or `sudo apt install tmux`.")
	}
	return up("tmux", path)
}
