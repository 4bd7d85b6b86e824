package rig

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Tmux is a tmux server of its own.
type Tmux struct {
	Socket string
	// Freezable starts each program under a shell, since tmux wakes a child of its own that is stopped.
	Freezable bool
	home      *Home
}

// Pane is one program on a screen. ID is tmux's, such as "%1".
type Pane struct {
	ID string
	// PID is the program's, and group that of its process group.
	PID, group int
	tmux       *Tmux
}

// NewTmux starts a server that ends with t.
func NewTmux(t T, home *Home) *Tmux {
	t.Helper()
	dir, err := os.MkdirTemp(home.Dir, ".tmux")
	must(t, err)
	// A pane outlives its program so that its last words can be read.
	const settings = "set -g exit-empty off\nset -g remain-on-exit on\nset -g status off\n" +
		"set -g escape-time 0\nset -g default-terminal tmux-256color\n"
	must(t, os.WriteFile(dir+"/conf", []byte(settings), 0o600))
	m := &Tmux{Socket: dir + "/s", home: home}
	m.Run("-f", dir+"/conf", "start-server")
	t.Cleanup(func() { _ = home.Command("tmux", "-S", m.Socket, "kill-server").Run() })
	return m
}

// Run runs a tmux command and returns what it printed.
func (m *Tmux) Run(args ...string) string {
	m.home.t.Helper()
	return m.feed("", args...)
}

func (m *Tmux) feed(input string, args ...string) string {
	m.home.t.Helper()
	cmd := m.home.Command("tmux", append([]string{"-u", "-S", m.Socket}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.home.t.Fatalf("tmux %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimRight(string(out), "\n")
}

// Start runs a program in dir, in a session of its own, with the HOME's
// environment as it is now.
func (m *Tmux) Start(dir string, width, height int, command ...string) *Pane {
	m.home.t.Helper()
	return m.open([]string{"new-session", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height)}, dir, command)
}

// Split runs a program in a new pane of the given width, to the right.
func (p *Pane) Split(dir string, width int, command ...string) *Pane {
	p.tmux.home.t.Helper()
	return p.tmux.open([]string{"split-window", "-h", "-t", p.ID, "-l", strconv.Itoa(width)}, dir, command)
}

func (m *Tmux) open(args []string, dir string, command []string) *Pane {
	m.home.t.Helper()
	pidFile := filepath.Join(filepath.Dir(m.Socket), rand.Text())
	if m.Freezable {
		const inner = `echo $$ >"$0"; exec "$@"`
		command = append([]string{"sh", "-c", `"$@"; exit $?`, "sh", "sh", "-c", inner, pidFile}, command...)
	}
	args = append(args, "-d", "-P", "-F", "#{pane_id} #{pane_pid}", "-c", dir, "env")
	p := &Pane{tmux: m}
	_, err := fmt.Sscan(m.Run(slices.Concat(args, m.home.Env(), command)...), &p.ID, &p.group)
	must(m.home.t, err)
	m.home.t.Cleanup(p.Kill)
	if p.PID = p.group; m.Freezable {
		Eventually(m.home.t, "the program to start", func() bool {
			written, _ := os.ReadFile(pidFile)
			_, err := fmt.Sscanf(string(written), "%d\n", &p.PID)
			return err == nil
		})
	}
	return p
}

// Dead reports whether the pane's program has ended.
func (p *Pane) Dead() bool {
	out, err := p.tmux.home.Command("tmux", "-S", p.tmux.Socket, "display", "-p", "-t", p.ID, "#{pane_dead}").Output()
	return err != nil || strings.TrimSpace(string(out)) != "0"
}

// Kill ends the pane's process group with SIGKILL and waits for that.
func (p *Pane) Kill() {
	if !p.Dead() {
		_ = syscall.Kill(-p.group, syscall.SIGKILL)
		within(5*time.Second, p.Dead)
	}
}

// Type sends text as keystrokes.
func (p *Pane) Type(text string) {
	p.tmux.home.t.Helper()
	// send-keys would take a last semicolon for the end of its command.
	p.tmux.feed(text, "load-buffer", "-b", p.ID, "-", ";", "paste-buffer", "-d", "-r", "-b", p.ID, "-t", p.ID)
}

// Press sends keys by tmux's names, such as "y", "Enter" or "C-c".
func (p *Pane) Press(keys ...string) {
	p.tmux.home.t.Helper()
	p.tmux.Run(append([]string{"send-keys", "-t", p.ID}, keys...)...)
}

// Paste sends text as a bracketed paste.
func (p *Pane) Paste(text string) {
	p.tmux.home.t.Helper()
	p.tmux.feed(text, "load-buffer", "-b", p.ID, "-", ";", "paste-buffer", "-d", "-p", "-b", p.ID, "-t", p.ID)
}

// Resize sets the size of the pane's window.
func (p *Pane) Resize(width, height int) {
	p.tmux.home.t.Helper()
	p.tmux.Run("resize-window", "-t", p.ID, "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

// Screen is the pane's text.
func (p *Pane) Screen() string {
	p.tmux.home.t.Helper()
	return p.tmux.Run("capture-pane", "-p", "-t", p.ID)
}

// Coloured is the pane's text with its escape sequences.
func (p *Pane) Coloured() string {
	p.tmux.home.t.Helper()
	return p.tmux.Run("capture-pane", "-p", "-e", "-N", "-t", p.ID)
}

// Until waits for a screen that satisfies done, and prints the screen if none comes.
func (p *Pane) Until(what string, done func(screen string) bool) {
	p.tmux.home.t.Helper()
	if !within(Patience, func() bool { return done(p.Screen()) }) {
		p.tmux.home.t.Fatalf("waited %v for %s; the screen shows:\n%s", Patience, what, p.Screen())
	}
}

// WaitFor waits until the screen shows text.
func (p *Pane) WaitFor(text string) {
	p.tmux.home.t.Helper()
	p.Until(strconv.Quote(text), func(screen string) bool { return strings.Contains(screen, text) })
}

// WaitGone waits until the screen no longer shows text.
func (p *Pane) WaitGone(text string) {
	p.tmux.home.t.Helper()
	p.Until(strconv.Quote(text)+" to go", func(screen string) bool { return !strings.Contains(screen, text) })
}
