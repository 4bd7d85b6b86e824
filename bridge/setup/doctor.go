package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func up(name, what string) state.Link { return state.Link{Name: name, Health: state.Up, Cause: what} }

func limited(name, cause, fix string) state.Link {
	return state.Link{Name: name, Health: state.Limited, Cause: cause, Fix: fix}
}

func down(name, cause, fix string) state.Link {
	return state.Link{Name: name, Health: state.Down, Cause: cause, Fix: fix}
}

func failures(links []state.Link) []state.Link {
	return slices.DeleteFunc(slices.Clone(links), func(link state.Link) bool { return link.Health != state.Down })
}

// Doctor checks every link and prints a fix for each fault. It changes
// nothing, and returns an error if a link is broken.
func (s *Setup) Doctor(ctx context.Context) error {
	var unread error
	s.settings, unread = config.Load(s.opts.Paths)
	asking, cancel := context.WithTimeout(ctx, checkTime)
	status, noBridge := api.Dial(s.opts.Paths.Socket).Status(asking)
	cancel()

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

func (s *Setup) checkModes() state.Link {
	open := append(s.exposedSettings(), exposed(slices.Compact([]string{s.opts.Paths.State, filepath.Dir(s.opts.Paths.Socket)})...)...)
	if len(open) == 0 {
		return up("file modes", "private")
	}
	fix := "chmod go-rwx"
	for _, path := range open {
		fix += " '" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return down("file modes", "Other users have access to "+s.short(open[0]), fix)
}

func checkTmux() state.Link {
	path, err := exec.LookPath("tmux")
	if err != nil {
		return limited("tmux", "tmux is not on PATH, and `kirohook up` needs it", "Run `brew install tmux` or `sudo apt install tmux`.")
	}
	return up("tmux", path)
}

func (s *Setup) checkOpenCode(ctx context.Context, agents []state.Agent) []state.Link {
	agents = slices.DeleteFunc(agents, func(a state.Agent) bool { return !a.Connected })
	links := []state.Link{s.checkProgram(ctx, agents), s.checkPlugin()}
	if configs, err := s.readConfigs(); err != nil {
		links = append(links, down("OpenCode config", err.Error(), "Mend it, and run `kirohook setup opencode`."))
	} else {
		links = slices.Concat(links, s.checkAsking(configs), s.checkEntries(configs))
	}
	for _, a := range agents {
		who := strings.TrimSpace("OpenCode " + a.Version + " " + s.short(a.Directory))
		links = append(links, up("connected", who))
		for _, warning := range a.Warnings {
			links = append(links, limited("connected", warning, ""))
		}
	}
	return links
}

func (s *Setup) checkProgram(ctx context.Context, connected []state.Agent) state.Link {
	const name, install = "OpenCode", "Run `npm install -g opencode-ai`."
	binary := s.findOpenCode()
	if binary == "" && len(connected) > 0 {
		return limited(name, "opencode is not on PATH, and `kirohook up` needs it there", "Add its folder to PATH.")
	} else if binary == "" {
		return down(name, "opencode is not on PATH", install)
	}
	version, err := openCodeVersion(ctx, binary)
	if err != nil {
		return down(name, err.Error(), install)
	}
	number := make([]int, 3)
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &number[0], &number[1], &number[2]) // What is no number counts as unknown.
	if slices.Compare(number, []int{1, 1, 53}) < 0 || number[0] > 2 {
		return limited(name, "OpenCode "+version+" is untested: KiroHook knows 1.1.53 to 2.x", install)
	}
	return up(name, version)
}

func (s *Setup) checkPlugin() state.Link {
	const name = "OpenCode plugin"
	have, err := os.ReadFile(s.pluginFile())
	switch older := s.olderPlugins(); {
	case len(older) > 0:
		return down(name, s.short(older[0])+" is not KiroHook's plugin", runSetupOpenCode)
	case err != nil:
		return down(name, s.short(s.pluginFile())+" is not installed", runSetupOpenCode)
	case !bytes.Equal(have, opencode.Plugin(s.opts.Paths.Tunnel)):
		return down(name, s.short(s.pluginFile())+" is from another version, or names another socket", runSetupOpenCode)
	}
	return up(name, s.short(s.pluginFile()))
}
