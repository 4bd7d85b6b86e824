package policy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

// A world is a home folder, a project in it, and a temporary folder, all of a test's own.
type world struct {
	t                   testing.TB
	home, project, temp string
}

func newWorld(t testing.TB) *world {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &world{t: t, home: root + "/home", project: root + "/home/code/shop", temp: root + "/scratch"}
	t.Setenv("HOME", w.home)
	t.Setenv("TMPDIR", w.temp)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("XDG_STATE_HOME", "")
	w.write(w.temp+"/keep", "")
	w.write(".git/HEAD", "ref: refs/heads/main\n")
	w.write(".git/config", "[remote \"origin\"]\n\turl = https://example.com/shop.git\n")
	return w
}

func (w *world) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return w.home + rest
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.project, name)
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) write(name, text string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o755))
}

func (w *world) link(name, target string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.Symlink(target, w.path(name)))
}

func (w *world) command(text string) state.Request {
	return state.Request{Kind: state.KindBash, Command: text, Directory: w.project, Root: "root"}
}

func (w *world) edit(names ...string) state.Request {
	r := state.Request{Kind: state.KindEdit, Directory: w.project, Root: "root"}
	for _, name := range names {
		r.Targets = append(r.Targets, w.path(name))
	}
	return r
}

// decide lets a panic through, so that a test sees it.
func (w *world) decide(r state.Request, level state.Level, rules ...state.Rule) Verdict {
	return decide(r, Terms{Level: level, Rules: rules, Folder: w.project})
}
