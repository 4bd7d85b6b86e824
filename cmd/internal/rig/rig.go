// Package rig starts the real programs that end-to-end tests and the demo
// drive, each under a temporary HOME, and ends them afterwards.
package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// T is the part of testing.TB that the rig needs, so that the demo can use it too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// Patience is how long anything is waited for. It is sized for a busy machine.
const Patience = 90 * time.Second

// Root is the folder of go.mod, at or above the working folder.
func Root() string {
	start, _ := os.Getwd()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return start
}

// Tool is the path of a pinned program's folder, such as "opencode-1.19.5".
func Tool(name string) string {
	return filepath.Join(Root(), ".tools", name)
}

// Eventually waits until done reports true. What says what is waited for.
func Eventually(t T, what string, done func() bool) {
	t.Helper()
	if !within(Patience, done) {
		t.Fatalf("waited %v for %s", Patience, what)
	}
}

func within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// FreePort is a loopback port that nothing listens on.
func FreePort(t T) int {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	must(t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	must(t, listener.Close())
	return port
}

// The binary has a fixed place so that no run leaves one behind, and so that
// go build skips the link when nothing changed.
var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(Tool("e2e"), "kirohook")
	cmd := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-o", binary, "./cmd/kirohook")
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building kirohook: %w\n%s", err, out)
	}
	return filepath.EvalSymlinks(binary) // Set-up writes this form of the path into configs.
})

// Binary is the path of kirohook, built once for each process.
func Binary(t T) string {
	t.Helper()
	binary, err := build()
	must(t, err)
	return binary
}

// Home is a temporary HOME and an environment with nothing else of the user's.
type Home struct {
	Dir string
	env []string
	t   T
	// killed is the daemon that a stale service file still names.
	killed int
}

// NewHome makes a HOME directly under /tmp, where a socket's path stays short
// enough for macOS. The pinned Node comes first on its PATH.
func NewHome(t T) *Home {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "kh")
	must(t, err)
	dir, err = filepath.EvalSymlinks(dir)
	must(t, err)
	t.Cleanup(func() {
		if !within(5*time.Second, func() bool { return os.RemoveAll(dir) == nil }) {
			t.Logf("could not remove %s", dir)
		}
	})
	return &Home{Dir: dir, t: t, env: []string{
		"HOME=" + dir, "PATH=" + filepath.Join(Tool("node"), "bin") + ":" + os.Getenv("PATH"),
		"LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor", "SHELL=/bin/bash",
		"GIT_CONFIG_NOSYSTEM=1",
	}}
}

// Setenv sets a variable for all that starts from now on.
func (h *Home) Setenv(name, value string) {
	h.env = slices.DeleteFunc(h.env, func(e string) bool { return strings.HasPrefix(e, name+"=") })
	h.env = append(h.env, name+"="+value)
}

// Env is the whole environment, as NAME=value.
func (h *Home) Env() []string { return slices.Clone(h.env) }

// Path joins a path to the HOME.
func (h *Home) Path(parts ...string) string {
	return filepath.Join(h.Dir, filepath.Join(parts...))
}

// Write makes a file, and its folders, at a path relative to the HOME.
func (h *Home) Write(path, content string) {
	h.t.Helper()
	must(h.t, os.MkdirAll(filepath.Dir(h.Path(path)), 0o700))
	must(h.t, os.WriteFile(h.Path(path), []byte(content), 0o600))
}

// Command prepares a program to run in the HOME.
func (h *Home) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir, cmd.Env = h.Dir, h.Env()
	return cmd
}

// Project is the path of a Git repository in the HOME, made on first use. It
// has a commit, which OpenCode needs to tell projects apart and to keep diffs.
func (h *Home) Project(name string) string {
	h.t.Helper()
	dir := h.Path(name)
	if _, err := os.Stat(filepath.Join(dir, ".git")); !errors.Is(err, os.ErrNotExist) {
		return dir
	}
	h.Write(filepath.Join(name, "README.md"), "# "+name+"\n")
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, {"commit", "-qm", "Start " + name}} {
		git := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}
		if out, err := h.Command("git", append(git, args...)...).CombinedOutput(); err != nil {
			h.t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
	}
	return dir
}

func must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
