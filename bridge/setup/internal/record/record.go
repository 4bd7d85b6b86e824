// Package record keeps the list of what set-up added, so that uninstall removes
// that and nothing else.
package record

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
)

// A Record lists what set-up added. It is written before each change, so it may
// name a change that never happened.
type Record struct {
	path string
	// backedUp holds the files that this run has already backed up.
	backedUp map[string]bool

	// Made lists the files and folders that did not exist before.
	Made []string `json:"made,omitempty"`
	// Aside lists the user's own plugins that were renamed because they had our plugin's name.
	Aside   []Move `json:"aside,omitempty"`
	Backups []Move `json:"backups,omitempty"`
	// OpenCode and OpenClaw list what was set in those programs' configs, parents first.
	OpenCode []mergepatch.Member `json:"opencode,omitempty"`
	OpenClaw []mergepatch.Member `json:"openclaw,omitempty"`
	// Settings lists the keys that were added to KiroHook's settings file.
	Settings []string `json:"settings,omitempty"`
}

// A Move is a file that was renamed or copied.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// New returns an empty record that is kept in the state folder.
func New(stateFolder string) *Record {
	return &Record{path: filepath.Join(stateFolder, "setup.json"), backedUp: map[string]bool{}}
}

// Path returns the file in which the record is kept.
func (r *Record) Path() string { return r.path }

// Read replaces the record with the stored one, or empties it if none is stored.
func (r *Record) Read() error {
	data, err := config.ReadFile(r.Path())
	if *r = (Record{path: r.path, backedUp: r.backedUp}); err != nil || data == nil {
		return err
	}
	empty := func(m mergepatch.Member) bool { return len(m.Path) == 0 }
	if json.Unmarshal(data, r) != nil || slices.ContainsFunc(slices.Concat(r.OpenCode, r.OpenClaw), empty) {
		return fmt.Errorf("%s, the list of what set-up added, is damaged: move it away, and uninstall will leave other programs' configs as they are", r.Path())
	}
	return nil
}

// Write stores the record.
func (r *Record) Write() error { return files.Write(r.Path(), mergepatch.Encode(r), 0o600) }

// WriteFile writes a file, and records it and its folders if they are new.
func (r *Record) WriteFile(path string, data []byte, mode fs.FileMode) error {
	var made []string
	for missing := path; !files.Exists(missing); missing = filepath.Dir(missing) {
		made = append(made, missing)
	}
	if len(made) > 0 {
		r.Made = append(r.Made, made...)
		if err := r.Write(); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.Write(path, data, mode)
}

// BackUp copies a file to a new name beside it, once in each run.
func (r *Record) BackUp(path string) error {
	data, err := config.ReadFile(path)
	if r.backedUp[path] || err != nil {
		return err
	}
	r.backedUp[path] = true
	if data == nil {
		return nil
	}
	backup := files.FreeName(path + ".kirohook.bak")
	r.Backups = append(r.Backups, Move{From: path, To: backup})
	if err := r.Write(); err != nil {
		return err
	}
	return files.Write(backup, data, 0o600)
}
