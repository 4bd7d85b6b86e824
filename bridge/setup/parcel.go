package setup

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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
		if have, _ := readFile(path); !bytes.Equal(have, want) {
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

func (s *Setup) planGatewayRemoval() (changes []change, err error) {
	g := s.locateGateway()
	members := s.record.OpenClaw
	for _, m := range members {
		if m.File != g.file && exists(m.File) {
			return nil, fmt.Errorf("set-up changed %s: run this again with the OPENCLAW_ variables that name it", m.File)
		}
	}
	if len(members) > 0 {
		if err := g.read(); err != nil {
			return nil, err
		}
	}
	if len(undo(g.config, members)) > 0 {
		if err := g.patchable(); err != nil {
			return nil, err
		}
		changes = append(changes, change{what: "Have `openclaw config patch` take set-up's entries out of " + s.short(g.file), apply: func(ctx context.Context) error {
			return g.patch(ctx, undo(g.config, members))
		}})
	}
	for _, p := range g.parcels() {
		if exists(p.folder) {
			changes = append(changes, change{what: "Remove " + s.short(p.folder), apply: func(context.Context) error { return os.RemoveAll(p.folder) }})
		}
	}
	return changes, nil
}
