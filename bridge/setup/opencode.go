package setup

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
)

// OpenCode installs the plugin and the MCP server, and makes OpenCode ask.
func (s *Setup) OpenCode(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.heading("OpenCode")
	if s.findOpenCode() == "" {
		s.warn("opencode is not on PATH", "Install it with: npm install -g opencode-ai")
	}
	changes, err := s.planPlugin()
	if err != nil {
		return err
	}
	// A config that we cannot change stops nothing else.
	configs, untouched := s.readConfigs()
	var asking []change
	if untouched == nil {
		var server []change
		var noServer, noAsking error
		server, noServer = s.planServer(configs)
		asking, noAsking = s.planAsking(configs)
		changes = append(changes, server...)
		if untouched = noServer; untouched == nil {
			untouched = noAsking
		}
	}
	saving, unsaved := s.planSettings(nil)
	if err := s.carry(ctx, "Go ahead?", append(changes, saving...)); err != nil {
		return err
	}
	s.done("KiroHook's plugin is installed")
	if len(changes) > 0 && !s.opts.DryRun {
		s.note("An OpenCode that is running takes it at its next start.")
	}
	if err := optional(s.carry(ctx, "Make OpenCode ask before commands and edits?", asking)); err != nil {
		return err
	}
	if configs, err := s.readConfigs(); err == nil {
		for _, link := range append(s.checkAsking(configs), s.checkEntries(configs)...) {
			// What set-up itself would mend needs no warning in a dry run.
			if link.Health != state.Up && (!s.opts.DryRun || link.Fix != runSetupOpenCode) {
				s.warn(link.Cause, link.Fix)
			} else if link.Name == permissionsLink {
				s.done(link.Cause)
			}
		}
	}
	return errors.Join(untouched, unsaved)
}

const runSetupOpenCode = "Run `kirohook setup opencode`, then restart OpenCode."

func (s *Setup) openCodePath(parts ...string) string {
	return filepath.Join(s.configHome, "opencode", filepath.Join(parts...))
}

func (s *Setup) pluginFile() string { return s.openCodePath("plugins", "kiro-hook.js") }

// screenFile lets a task from the chat show on OpenCode 2's screen. Version 1 does not load it.
func (s *Setup) screenFile() string { return s.openCodePath("plugins", "kirohook", "tui.js") }

// findOpenCode also looks where OpenCode's own installer puts it.
func (s *Setup) findOpenCode() string {
	for _, name := range []string{"opencode", filepath.Join(s.home, ".opencode", "bin", "opencode")} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func openCodeVersion(ctx context.Context, binary string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, binary, "--version")
	command.WaitDelay = time.Second
	out, err := command.Output()
	words := strings.Fields(string(out))
	if err != nil || len(words) == 0 {
		return "", errors.New("`opencode --version` failed")
	}
	return strings.TrimPrefix(words[len(words)-1], "v"), nil
}

// olderPlugins are the user's own kiro-hook files, wherever OpenCode loads one from.
func (s *Setup) olderPlugins() (paths []string) {
	seen := map[string]bool{}
	for _, folder := range []string{"plugins", "plugin"} {
		for _, name := range []string{"kiro-hook.js", "kiro-hook.ts"} {
			path := s.openCodePath(folder, name)
			// One folder may be a link to the other.
			place := filepath.Join(resolve(filepath.Dir(path)), name)
			if data, _ := config.ReadFile(path); exists(path) && !opencode.IsOurs(data) && !seen[place] {
				paths, seen[place] = append(paths, path), true
			}
		}
	}
	return paths
}

func (s *Setup) planPlugin() (changes []change, err error) {
	for _, path := range s.olderPlugins() {
		// OpenCode loads every name that ends in .js or .ts.
		aside := freeName(path + ".before-kirohook")
		what := "Set your own " + s.short(path) + " aside"
		changes = append(changes, change{what, []string{"as " + filepath.Base(aside) + "; uninstall puts it back"}, func(context.Context) error {
			s.record.Aside = append(s.record.Aside, moved{From: path, To: aside})
			if err := s.writeRecord(); err != nil {
				return err
			}
			return os.Rename(path, aside)
		}})
	}
	plugin, err := s.planPluginFile(s.pluginFile(), opencode.Plugin(s.opts.Paths.Tunnel))
	if have, _ := config.ReadFile(s.screenFile()); err != nil || len(have) > 0 && !opencode.IsOurs(have) {
		return append(changes, plugin...), err
	}
	screen, err := s.planPluginFile(s.screenFile(), opencode.ScreenPlugin())
	return slices.Concat(changes, plugin, screen), err
}

func (s *Setup) planPluginFile(path string, plugin []byte) ([]change, error) {
	have, _ := config.ReadFile(path)
	if bytes.Equal(have, plugin) {
		return nil, nil
	}
	verb := "Install"
	if opencode.IsOurs(have) {
		if err := writable(path); err != nil {
			return nil, err
		}
		verb = "Update"
	}
	install := func(context.Context) error { return s.put(path, plugin, 0o644) }
	return []change{{what: verb + " the plugin " + s.short(path), apply: install}}, nil
}
