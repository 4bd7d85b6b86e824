package setup

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/config"
)

// A home is an empty HOME whose PATH has only the programs that a test writes.
type home struct {
	t   *testing.T
	dir string
	// bin is the PATH, and holds the log of calls.
	bin    string
	system string
}

func newHome(t *testing.T) *home {
	t.Helper()
	h := &home{t: t, dir: filepath.Join(t.TempDir(), "我的 home"), bin: t.TempDir(), system: "linux"}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if family, _, _ := strings.Cut(name, "_"); family == "KIRO" || family == "XDG" || family == "OPENCLAW" || family == "LC" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", h.dir)
	t.Setenv("PATH", h.bin)
	t.Setenv("LANG", "C.UTF-8")
	check(t, os.MkdirAll(h.path(".local/state"), 0o700))
	check(t, os.MkdirAll(h.path(".config"), 0o700))
	if sockets := filepath.Dir(h.paths().Socket); sockets != h.paths().State {
		t.Cleanup(func() { _ = os.Remove(sockets) })
	}
	return h
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (h *home) path(name string) string { return filepath.Join(h.dir, name) }

func (h *home) paths() config.Paths {
	paths, err := config.Locate()
	check(h.t, err)
	return paths
}

func (h *home) write(name, text string) {
	h.t.Helper()
	check(h.t, os.MkdirAll(filepath.Dir(h.path(name)), 0o755))
	check(h.t, os.WriteFile(h.path(name), []byte(text), 0o644))
}

func (h *home) read(name string) string {
	h.t.Helper()
	data, err := os.ReadFile(h.path(name))
	check(h.t, err)
	return string(data)
}

// program puts a shell script on the PATH that logs its calls.
func (h *home) program(name, script string) {
	h.t.Helper()
	script = fmt.Sprintf("#!/bin/sh\necho \"%s $*\" >> \"$PATH/calls\"\n%s\n", name, script)
	check(h.t, os.WriteFile(filepath.Join(h.bin, name), []byte(script), 0o700))
}

// calls are those since it was last asked.
func (h *home) calls() string {
	data, _ := os.ReadFile(filepath.Join(h.bin, "calls"))
	_ = os.Remove(filepath.Join(h.bin, "calls"))
	return string(data)
}

// files describes everything in the HOME, to compare before and after.
func (h *home) files() map[string]string {
	h.t.Helper()
	files := map[string]string{}
	check(h.t, filepath.Walk(h.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			data, _ := os.ReadFile(path)
			files[strings.TrimPrefix(path, h.dir)] = fmt.Sprint(info.Mode(), " ", string(data))
		}
		return err
	}))
	return files
}

func (h *home) unchanged(when string, before map[string]string) {
	h.t.Helper()
	now, all := h.files(), h.files()
	maps.Copy(all, before)
	for path := range all {
		if now[path] != before[path] {
			h.t.Errorf("%s, %s is %.300q and was %.300q", when, path, now[path], before[path])
		}
	}
}

type command func(*Setup, context.Context) error

func uninstall(s *Setup, ctx context.Context) error { return s.Uninstall(ctx, false) }

// run gives what a command printed. With no answers it has --yes.
func (h *home) run(do command, answers ...string) (string, error) {
	return h.runWith(Options{Yes: len(answers) == 0, In: strings.NewReader(strings.Join(append(answers, ""), "\n"))}, do)
}

func (h *home) runWith(opts Options, do command) (string, error) {
	h.t.Helper()
	var out bytes.Buffer
	opts.Paths, opts.Out = h.paths(), &out
	s, err := New(opts)
	check(h.t, err)
	s.run.OS = h.system
	err = do(s, h.t.Context())
	return out.String(), err
}

func (h *home) must(do command, answers ...string) string {
	h.t.Helper()
	out, err := h.run(do, answers...)
	if err != nil {
		h.t.Fatalf("%v, after:\n%s", err, out)
	}
	return out
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}
