package setup

import (
	"bytes"
	"context"
	"io/fs"
	"path/filepath"

	"kirohook/bridge/config"
	"kirohook/bridge/openclaw"
)

// A parcel is a folder that we install in the gateway.
type parcel struct {
	name, folder string
	files        fs.FS
}

func (g *gateway) parcels() []parcel {
	return []parcel{
		{"plugin", filepath.Join(g.folder, "extensions", "kirohook"), openclaw.Plugin()},
		{"hook", filepath.Join(g.folder, "hooks", "kirohook"), openclaw.Hook()},
	}
}

// contents are the parcel's files by their installed path.
func (p parcel) contents() map[string][]byte {
	contents := map[string][]byte{}
	names, _ := fs.Glob(p.files, "*") // Embedded files are always there.
	for _, name := range names {
		contents[filepath.Join(p.folder, name)], _ = fs.ReadFile(p.files, name)
	}
	return contents
}

func (p parcel) current() bool {
	for path, want := range p.contents() {
		if have, _ := config.ReadFile(path); !bytes.Equal(have, want) {
			return false
		}
	}
	return true
}

func (s *Setup) planGatewayFiles(g *gateway) (changes []change) {
	for _, p := range g.parcels() {
		if p.current() {
			continue
		}
		changes = append(changes, change{what: "Install the " + p.name + " " + s.short(p.folder), apply: func(context.Context) error {
			for path, data := range p.contents() {
				if err := s.put(path, data, 0o644); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return changes
}
