package gateway

import (
	"bytes"
	"context"
	"io/fs"
	"path/filepath"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/plan"
)

// An addon is the plugin or the hook: a folder of files that set-up installs in
// the gateway.
type addon struct {
	name, folder string
	files        fs.FS
}

func (g *localGateway) addons() []addon {
	return []addon{
		{"plugin", filepath.Join(g.folder, "extensions", "kirohook"), openclaw.Plugin()},
		{"hook", filepath.Join(g.folder, "hooks", "kirohook"), openclaw.Hook()},
	}
}

// contents returns the addon's files by their installed path.
func (p addon) contents() map[string][]byte {
	contents := map[string][]byte{}
	names, _ := fs.Glob(p.files, "*") // Reading embedded files cannot fail.
	for _, name := range names {
		contents[filepath.Join(p.folder, name)], _ = fs.ReadFile(p.files, name)
	}
	return contents
}

func (p addon) current() bool {
	for path, want := range p.contents() {
		if have, _ := config.ReadFile(path); !bytes.Equal(have, want) {
			return false
		}
	}
	return true
}

func (in *Installer) planAddons(g *localGateway) (changes []plan.Change) {
	for _, p := range g.addons() {
		if p.current() {
			continue
		}
		changes = append(changes, plan.Change{What: locale.Say("Install the %s %s", locale.Name(p.name), in.Term.Short(p.folder)), Apply: func(context.Context) error {
			for path, data := range p.contents() {
				if err := in.Record.WriteFile(path, data, 0o644); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return changes
}
