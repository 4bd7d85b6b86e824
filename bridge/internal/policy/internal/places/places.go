// Package places says where a path leads once its symlinks are followed, and
// what kind of place that is. It reads the disk, and changes nothing.
package places

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kirohook/bridge/config"
)

// A Map knows the folders that matter to one decision. It remembers what it
// has seen of the disk, so it must not outlive that decision.
type Map struct {
	// Project is empty if there is none.
	Project string
	Home    string

	blind     bool
	temporary []string
	kiroHook  []string
	attached  string
	opencode  string
	hooks     *string
	listed    int
	seen      map[string]fs.FileInfo
}

// New makes the map for a root session's folder. A blind map never looks at the disk, and takes it for empty.
func New(folder string, blind bool) *Map {
	m := newMap(blind)
	m.Project = m.project(folder)
	for _, name := range []string{"/tmp", "/var/tmp", os.TempDir()} {
		// A TMPDIR that is set to the root or to the home folder does not make all of it scratch space.
		if real := m.Real(name); real != "" && real != "/" && real != m.Home {
			m.temporary = append(m.temporary, real)
		}
	}
	if paths, err := config.Locate(); err == nil {
		settings := filepath.Dir(paths.File)
		m.kiroHook = []string{m.Real(settings), m.Real(paths.File), m.Real(paths.State), m.Real(filepath.Dir(paths.Socket))}
		// The files that a person sends are there for the agent. A link in that folder's place would not count.
		if state := m.Real(paths.State); state != "" {
			m.attached = config.Paths{State: state}.Attachments()
			m.temporary = append(m.temporary, m.attached)
		}
		m.opencode = m.Real(filepath.Join(filepath.Dir(settings), "opencode"))
	}
	return m
}

// Project is the Git worktree that holds a folder, else that folder. It is
// empty for the home folder and those above it.
func Project(folder string) string { return newMap(false).project(folder) }

func newMap(blind bool) *Map {
	m := &Map{blind: blind, seen: map[string]fs.FileInfo{}}
	if home, err := os.UserHomeDir(); err == nil {
		m.Home = m.Real(home)
	}
	return m
}

func (m *Map) project(folder string) string {
	real := m.Real(folder)
	if real == "" || m.holdsHome(real) {
		return ""
	}
	for above := real; !m.holdsHome(above); above = filepath.Dir(above) {
		if m.lstat(above+"/.git") != nil {
			return above
		}
	}
	return real
}

func (m *Map) holdsHome(folder string) bool {
	return folder == "/" || Within(Fold(m.Home), Fold(folder))
}

// Real is an absolute path with its symlinks followed. It is empty if that cannot be done.
func (m *Map) Real(path string) string { return m.Resolve(Folder{}, path).Real }

// Show is a path as short as a person can read it.
func (m *Map) Show(path string) string {
	if relative, ok := Below(path, m.Project); ok {
		return relative
	}
	return m.Tilde(path)
}

// Tilde writes the home folder as ~, which is how the risk ratings know a home in an unusual place.
func (m *Map) Tilde(path string) string {
	if m.Home != "/" && Within(path, m.Home) {
		return "~" + path[len(m.Home):]
	}
	return path
}

// Within reports whether a clean path is the folder or lies below it. Nothing is within an empty name.
func Within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && folder != "" && (rest == "" || rest[0] == '/' || folder == "/")
}

// Below gives a path that is within a folder relative to it.
func Below(path, folder string) (relative string, ok bool) {
	if !Within(path, folder) {
		return "", false
	}
	if path == folder {
		return ".", true
	}
	return strings.TrimPrefix(path[len(folder):], "/"), true
}

// Fold makes names equal that a Mac's disk takes for the same. Going through
// upper case also catches letters such as the long s.
func Fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }
