package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kirohook/bridge/setup"
)

// A workspace is the tmux session of one project folder.
type workspace struct{ dir, name, path, tmux, opencode, self string }

// The size of a session that no terminal has joined yet.
const detachedWidth, detachedHeight = 160, 48

func findWorkspace(dir string) (workspace, error) { return findWorkspaceOn(os.Getenv("PATH"), dir) }

// findWorkspaceOn looks for the programs on path, which is also the PATH that they get.
func findWorkspaceOn(path, dir string) (w workspace, err error) {
	if w.dir, err = filepath.Abs(dir); err == nil {
		w.dir, err = filepath.EvalSymlinks(w.dir)
	}
	if info, statErr := os.Stat(w.dir); err != nil || statErr != nil || !info.IsDir() {
		return w, fmt.Errorf("%q is not a folder: give the project's folder, or none for the current one", dir)
	}
	w.name, w.path = workspaceName(w.dir), path
	if w.tmux = lookOn(path, "tmux"); w.tmux == "" {
		return w, errors.New("tmux is not on PATH: install it with `brew install tmux` or `apt install tmux`, or run `opencode` and `kirohook` in two terminals")
	}
	if w.opencode = cmp.Or(lookOn(path, "opencode"), setup.FindOpenCode()); w.opencode == "" {
		return w, errors.New("opencode is not on PATH: install it with `npm install -g opencode-ai`")
	}
	w.self, err = os.Executable()
	return w, err
}

// lookOn finds a program on a PATH. A relative folder in it would let a project supply the program.
func lookOn(path, program string) string {
	for _, folder := range filepath.SplitList(path) {
		if found, err := exec.LookPath(filepath.Join(folder, program)); err == nil && filepath.IsAbs(folder) {
			return found
		}
	}
	return ""
}

// environment is this process's, with the workspace's PATH.
func (w workspace) environment() []string {
	return append(slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PATH=") }), "PATH="+w.path)
}

// workspaceName has nothing that tmux reads as a target or a format, and
// differs for two folders of the same name.
func workspaceName(dir string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, filepath.Base(dir))
	sum := sha256.Sum256([]byte(dir))
	return fmt.Sprintf("kiro-%s-%x", name, sum[:3])
}

func (w workspace) target() string { return "=" + w.name + ":" }

// ensure starts whatever is missing of the session and its two panes.
func (w workspace) ensure(ctx context.Context, width, height int) error {
	// With no server or no session, these fail and there is nothing to leave out.
	inherited, _ := w.run(ctx, []string{"show-environment", "-gs"})
	ofSession, _ := w.run(ctx, []string{"show-environment", "-s", "-t", w.target()})
	start := func(program string, command ...string) []string {
		return slices.Concat(command, paneCommand(program, w.dir, w.environment(), inherited+"\n"+ofSession))
	}
	list := []string{"list-panes", "-s", "-t", w.target(), "-F", "#{@kirohook} #{pane_id} #{pane_dead} #{window_width}"}
	panes, err := w.run(ctx, list)
	if err != nil {
		panes, err = w.run(ctx,
			start(w.opencode, "new-session", "-d", "-s", w.name, "-n", "kirohook", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height)),
			[]string{"set-option", "-p", "-t", w.target(), "@kirohook", "opencode"},
			// A program that fails leaves its error on the screen.
			[]string{"set-option", "-w", "-t", w.target(), "remain-on-exit", "failed"},
			[]string{"set-option", "-t", w.target(), "mouse", "on"}, list)
		if err != nil {
			return err
		}
	}
	type pane struct {
		id   string
		dead bool
	}
	found, beside := map[string]pane{}, w.target()
	for line := range strings.Lines(panes) {
		var role string
		var p pane
		if _, err := fmt.Sscan(line, &role, &p.id, &p.dead, &width); err == nil {
			found[role], beside = p, p.id
		}
	}
	side := min(max(width*36/100, 44), 72, width/2)
	for _, want := range []struct {
		role, program, flags string
		width                int
	}{{"opencode", w.opencode, "-hbP", width - side - 1}, {"dashboard", w.self, "-hdP", side}} {
		if p, ok := found[want.role]; p.dead {
			_, err = w.run(ctx, start(want.program, "respawn-pane", "-t", p.id))
		} else if !ok {
			if beside, err = w.run(ctx, start(want.program, "split-window", want.flags, "-F", "#{pane_id}", "-l", strconv.Itoa(want.width), "-t", beside)); err == nil {
				_, err = w.run(ctx, []string{"set-option", "-p", "-t", beside, "@kirohook", want.role})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// run gives tmux its commands on standard input, which keeps tokens out of the
// process list, and its folder as the working folder, which is read as no format.
func (w workspace) run(ctx context.Context, commands ...[]string) (string, error) {
	var script []byte
	for _, command := range commands {
		for _, word := range command {
			script = append(script, '"')
			for _, b := range []byte(word) {
				script = fmt.Appendf(script, `\%03o`, b)
			}
			script = append(script, '"', ' ')
		}
		script = append(script, ';', ' ')
	}
	args := []string{"-u", "source-file", "-"}
	// A server started for any other command would be exiting as the next one connects.
	if commands[0][0] == "new-session" {
		args = slices.Insert(args, 1, "start-server", ";")
	}
	cmd := exec.CommandContext(ctx, w.tmux, args...)
	cmd.Dir, cmd.Stdin = w.dir, strings.NewReader(string(script)+"\n")
	// A server that this starts would hand its environment to every later session.
	cmd.Env = slices.DeleteFunc(append(w.environment(), "PWD="+w.dir), func(variable string) bool { return strings.HasPrefix(variable, "KIRO_") })
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("tmux could not %s (%w): %s. `up` needs tmux 3.2 or later", commands[0][0], err, strings.TrimSpace(string(out)))
	}
	return strings.TrimSpace(string(out)), nil
}
