package agent

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/opencode"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/record"
	"kirohook/bridge/state"
)

func (in *Installer) pluginFile() string { return in.configPath("plugins", "kiro-hook.js") }

// screenFile is the path of the plugin that shows a task from the chat on OpenCode
// 2's screen. OpenCode 1 does not load it.
func (in *Installer) screenFile() string { return in.configPath("plugins", "kirohook", "tui.js") }

// screenIsTaken reports whether a file of the user's has the screen plugin's name.
func (in *Installer) screenIsTaken() bool {
	have, err := config.ReadFile(in.screenFile())
	return err != nil || len(have) > 0 && !opencode.IsOurs(have)
}

// foreignPlugins returns the user's own files named kiro-hook, in every folder
// from which OpenCode loads plugins.
func (in *Installer) foreignPlugins() (paths []string) {
	seen := map[string]bool{}
	for _, folder := range []string{"plugins", "plugin"} {
		for _, name := range []string{"kiro-hook.js", "kiro-hook.ts"} {
			path := in.configPath(folder, name)
			// One folder may be a link to the other.
			place := filepath.Join(files.Resolve(filepath.Dir(path)), name)
			if data, _ := config.ReadFile(path); files.Exists(path) && !opencode.IsOurs(data) && !seen[place] {
				paths, seen[place] = append(paths, path), true
			}
		}
	}
	return paths
}

func (in *Installer) planPlugin() (changes []plan.Change, err error) {
	for _, path := range in.foreignPlugins() {
		// OpenCode loads every name that ends in .js or .ts.
		aside := files.FreeName(path + ".before-kirohook")
		what := locale.Say("Set your own %s aside", in.Term.Short(path))
		changes = append(changes, plan.Change{What: what, Details: []string{locale.Say("as %s; uninstall puts it back", filepath.Base(aside))}, Apply: func(context.Context) error {
			in.Record.Aside = append(in.Record.Aside, record.Move{From: path, To: aside})
			if err := in.Record.Write(); err != nil {
				return err
			}
			return os.Rename(path, aside)
		}})
	}
	plugin, err := in.planPluginFile(in.pluginFile(), opencode.PluginFor(in.Paths))
	if err != nil || in.screenIsTaken() {
		return append(changes, plugin...), err
	}
	screen, err := in.planPluginFile(in.screenFile(), opencode.ScreenPlugin())
	return slices.Concat(changes, plugin, screen), err
}

func (in *Installer) planPluginFile(path string, plugin []byte) ([]plan.Change, error) {
	have, _ := config.ReadFile(path)
	if bytes.Equal(have, plugin) {
		return nil, nil
	}
	what := locale.Say("Install the plugin %s", in.Term.Short(path))
	if opencode.IsOurs(have) {
		if err := files.CheckWritable(path); err != nil {
			return nil, err
		}
		what = locale.Say("Update the plugin %s", in.Term.Short(path))
	}
	install := func(context.Context) error { return in.Record.WriteFile(path, plugin, 0o644) }
	return []plan.Change{{What: what, Apply: install}}, nil
}

// PlanPluginRemoval returns the changes that remove our plugins and put the user's
// own back.
func (in *Installer) PlanPluginRemoval() (changes []plan.Change) {
	removed := map[string]bool{}
	for _, path := range []string{in.pluginFile(), in.screenFile()} {
		if have, _ := config.ReadFile(path); opencode.IsOurs(have) {
			removed[path] = true
			changes = append(changes, plan.Change{What: locale.Say("Remove %s", in.Term.Short(path)), Apply: func(context.Context) error { return files.Remove(path) }})
		}
	}
	restored := map[string]bool{}
	for _, aside := range slices.Backward(in.Record.Aside) {
		free := !files.Exists(aside.From) || removed[aside.From]
		if free && files.Exists(aside.To) && !restored[aside.From] {
			restored[aside.From] = true
			changes = append(changes, plan.Change{What: locale.Say("Put your own %s back", in.Term.Short(aside.From)), Apply: func(context.Context) error { return os.Rename(aside.To, aside.From) }})
		}
	}
	return changes
}

func (in *Installer) checkPlugin() state.Link {
	const name = "OpenCode plugin"
	have, err := os.ReadFile(in.pluginFile())
	switch foreign := in.foreignPlugins(); {
	case len(foreign) > 0:
		return health.Down(name, words.DoctorPluginForeign.Text(in.Term.Short(foreign[0])), words.DoctorRunSetupOpenCode.Text())
	case err != nil:
		return health.Down(name, words.DoctorPluginMissing.Text(in.Term.Short(in.pluginFile())), words.DoctorRunSetupOpenCode.Text())
	case !bytes.Equal(have, opencode.PluginFor(in.Paths)):
		return health.Down(name, words.DoctorPluginStale.Text(in.Term.Short(in.pluginFile())), words.DoctorRunSetupOpenCode.Text())
	}
	return health.Up(name, words.Verbatim(in.Term.Short(in.pluginFile())))
}

// checkScreen never reports the link as down, because everything else works
// without that file.
func (in *Installer) checkScreen() state.Link {
	const name = "screen plugin"
	path := in.Term.Short(in.screenFile())
	if in.screenIsTaken() {
		return health.Limited(name, words.DoctorScreenForeign.Text(path), words.DoctorScreenForeignFix.Text(words.DoctorRunSetupOpenCode.Text()))
	}
	if have, _ := config.ReadFile(in.screenFile()); !bytes.Equal(have, opencode.ScreenPlugin()) {
		return health.Limited(name, words.DoctorScreenStale.Text(path), words.DoctorRunSetupOpenCode.Text())
	}
	return health.Up(name, words.Verbatim(path))
}
