package setup

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
)

func (s *Setup) pluginFile() string { return s.openCodePath("plugins", "kiro-hook.js") }

// screenFile lets a task from the chat show on OpenCode 2's screen. Version 1 does not load it.
func (s *Setup) screenFile() string { return s.openCodePath("plugins", "kirohook", "tui.js") }

// screenIsTaken says that a file of the user's has the screen plugin's name.
func (s *Setup) screenIsTaken() bool {
	have, err := config.ReadFile(s.screenFile())
	return err != nil || len(have) > 0 && !opencode.IsOurs(have)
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
	if err != nil || s.screenIsTaken() {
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

func (s *Setup) planPluginRemoval() (changes []change) {
	removed := map[string]bool{}
	for _, path := range []string{s.pluginFile(), s.screenFile()} {
		if have, _ := config.ReadFile(path); opencode.IsOurs(have) {
			removed[path] = true
			changes = append(changes, change{what: "Remove " + s.short(path), apply: func(context.Context) error { return removeFile(path) }})
		}
	}
	restored := map[string]bool{}
	for _, aside := range slices.Backward(s.record.Aside) {
		free := !exists(aside.From) || removed[aside.From]
		if free && exists(aside.To) && !restored[aside.From] {
			restored[aside.From] = true
			changes = append(changes, change{what: "Put your own " + s.short(aside.From) + " back", apply: func(context.Context) error { return os.Rename(aside.To, aside.From) }})
		}
	}
	return changes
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

// checkScreen is never down, since all else works without that file.
func (s *Setup) checkScreen() state.Link {
	const name, so = "screen plugin", ", so OpenCode 2's screen may not show a task from the chat"
	path := s.short(s.screenFile())
	if s.screenIsTaken() {
		return limited(name, path+" is not KiroHook's"+so, "Move it away. "+runSetupOpenCode)
	}
	if have, _ := config.ReadFile(s.screenFile()); !bytes.Equal(have, opencode.ScreenPlugin()) {
		return limited(name, path+" is missing, or from another version"+so, runSetupOpenCode)
	}
	return up(name, path)
}
