package bridge_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/state"
)

// A tree is a real Git project in which a session works.
type tree struct {
	*session
	root string
}

// withCheckpoints plays a story in a project that has committed main.go and .gitignore, and ignores data/.
func withCheckpoints(t *testing.T, name string, story func(*world, tree)) {
	scenario(t, name, func(w *world) {
		w.checkpoints = filepath.Join(filepath.Dir(w.path), "checkpoints")
		w.restart()
		parent, err := filepath.EvalSymlinks(w.t.TempDir())
		must(w.t, err)
		p := tree{root: filepath.Join(parent, "shop")}
		p.session = w.openCode(p.root).session("Tidy up")
		p.write(".gitignore", "data/\n")
		p.write("main.go", "package main")
		p.write("data/orders.csv", "the only copy")
		p.git("init", "-q", "-b", "main")
		p.git("add", "-A")
		p.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start")
		story(w, p)
	})
}

func (p tree) at(name string) string { return filepath.Join(p.root, name) }

func (p tree) git(args ...string) {
	p.w.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = p.root, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		p.w.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// holdGit has each run of git wait until it is released.
func (w *world) holdGit() (release func()) {
	git, err := exec.LookPath("git")
	must(w.t, err)
	folder := w.t.TempDir()
	script := "#!/bin/sh\nuntil [ -e \"$0.released\" ]; do sleep 0.01; done\nexec \"$REAL_GIT\" \"$@\"\n"
	must(w.t, os.WriteFile(filepath.Join(folder, "git"), []byte(script), 0o755))
	w.t.Setenv("REAL_GIT", git)
	w.t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() { must(w.t, os.WriteFile(filepath.Join(folder, "git.released"), nil, 0o600)) }
}

func (p tree) write(name, text string) {
	must(p.w.t, os.MkdirAll(filepath.Dir(p.at(name)), 0o755))
	must(p.w.t, os.WriteFile(p.at(name), []byte(text), 0o644))
}

// holds checks a file's text. An empty one stands for no file.
func (p tree) holds(name, want string) {
	p.w.t.Helper()
	data, _ := os.ReadFile(p.at(name))
	p.w.equal("the text of "+name, string(data), want)
}

// apart keeps what comes before and after it apart on the disk's clock, which the story's does not move.
func (p tree) apart() {
	for until := checkpoint.Now().Add(50 * time.Millisecond); checkpoint.Now().Before(until); {
		p.w.wait(0)
	}
}

func (p tree) tool(id, name, status string) {
	p.w.do(func() {
		p.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: id, Name: name, Status: status}})
	})
}

// shell starts a call of a command, which asks.
func (p tree) shell(command string) *request {
	id := p.w.name("call")
	p.tool(id, "bash", "running")
	return p.call(id, command)
}

// ran waits for a request's approval, has its effect on the disk, and ends its call.
func (p tree) ran(r *request, effect func()) {
	p.w.t.Helper()
	r.ends(state.Once)
	effect()
	p.tool(r.Call, "bash", "completed")
}

// does has a command approved at the keyboard.
func (p tree) does(command string, effect func()) {
	p.w.t.Helper()
	r := p.shell(command)
	p.w.keyboard(r, state.Once)
	p.ran(r, effect)
}

// turn is a whole turn with one command, and returns its report.
func (p tree) turn(command string, effect func()) *post {
	p.w.t.Helper()
	p.prompt()
	p.does(command, effect)
	p.finish("Ran " + command)
	return p.w.next("📋", "Ran "+command)
}

func (p tree) undo(redo bool) (state.Undo, error) {
	ctx, cancel := context.WithTimeout(p.w.ctx, patience)
	defer cancel()
	u, err := p.w.Undo(ctx, state.UndoWish{Directory: p.root, Redo: redo})
	if err != nil || u.Count() == 0 {
		return u, err
	}
	return p.w.Undo(ctx, state.UndoWish{Turn: u.Turn, Redo: redo, Seal: u.Seal})
}

func (p tree) refuses(cause string) {
	p.w.t.Helper()
	_, err := p.undo(false)
	p.w.refused(err, cause)
}
