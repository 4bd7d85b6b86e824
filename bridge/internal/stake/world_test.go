package stake

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

// A world is a home folder with a real Git project in it.
type world struct {
	t             testing.TB
	home, project string
}

// newWorld makes a project with one commit, which holds .gitignore, a.txt, src/b.go and src/c.go.
func newWorld(t testing.TB) *world {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &world{t, home, home + "/shop"}
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("XDG_STATE_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	w.write("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
	w.write(".gitignore", "build/\n*.log\n")
	w.files("a.txt", "src/b.go", "src/c.go")
	w.git("init", "-q")
	w.commit("Start")
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.project, name) }

func (w *world) write(name, text string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o755))
}

// files makes files of ten bytes each.
func (w *world) files(names ...string) {
	for _, name := range names {
		w.write(name, "123456789\n")
	}
}

func (w *world) git(args ...string) string {
	w.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = w.project
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// commit commits all that has changed, with some new files.
func (w *world) commit(subject string, files ...string) {
	w.t.Helper()
	w.files(files...)
	w.git("add", "-A")
	w.git("commit", "-q", "--allow-empty", "-m", subject)
}

func (w *world) request(command string) state.Request {
	return state.Request{Kind: state.KindBash, Command: command, Directory: w.project}
}
