package tools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
)

// A shop is a Git project in a home folder of the test's own. The commands in these tests are judged, and never run.
type shop struct {
	t      *testing.T
	folder string
}

func newShop(t *testing.T) shop {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := shop{t, root + "/home/shop"}
	t.Setenv("HOME", root+"/home")
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("XDG_STATE_HOME", "")
	for _, name := range strings.Fields("README.md Makefile .env data.json src/a.go src/b.go docs/guide.md ../notes.txt ../.ssh/id_rsa ../other/.git/HEAD .git/HEAD .git/refs/heads/main") {
		s.write(name, "text\n")
	}
	s.write("check.sh", "#!/bin/sh\ngit status\n")
	s.write(".git/config", "[remote \"origin\"]\n\turl = git@github.com:acme/shop.git\n[remote \"fork\"]\n\turl = https://gitlab.com/me/shop\n")
	return s
}

func (s shop) write(name, text string) {
	s.t.Helper()
	file := filepath.Join(s.folder, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
		s.t.Fatal(err)
	}
}

// lowestLevel is the first level that allows a command, or "never", with the reason of the last that asked.
func (s shop) lowestLevel(command string) (level, why string) {
	for _, level := range []state.Level{state.LevelRead, state.LevelWork} {
		v := policy.Decide(state.Request{Kind: state.KindBash, Command: command, Directory: s.folder}, policy.Terms{Level: level, Folder: s.folder})
		if v.Action == state.Allow {
			return string(level), why
		}
		why = v.Why.English
	}
	return "never", why
}

// eachCommand visits the lines of a file in testdata, each with the [heading] above it.
func eachCommand(t *testing.T, file string, visit func(heading, command string)) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	heading := ""
	for line := range strings.SplitSeq(string(text), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[' && !strings.Contains(line, " "):
			heading = strings.Trim(line, "[]")
		default:
			visit(heading, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
}

func TestLevelsOfSystemPrograms(t *testing.T) {
	s := newShop(t)
	for _, file := range []string{"files.txt", "git.txt", "network.txt", "wrappers.txt"} {
		eachCommand(t, file, func(want, command string) {
			if got, why := s.lowestLevel(command); got != want {
				t.Errorf("%s: %s, want %s (%s)", command, got, want, why)
			}
		})
	}
}

func TestSystemProgramsInAProjectsScript(t *testing.T) {
	s := newShop(t)
	eachCommand(t, "in_script.txt", func(want, command string) {
		s.write("check.sh", "#!/bin/sh\n"+command+"\n")
		if got, why := s.lowestLevel("./check.sh"); got != want {
			t.Errorf("%s: %s, want %s (%s)", command, got, want, why)
		}
	})
}

func TestALinkedWorktreeHasItsRepositorysRemotes(t *testing.T) {
	s := newShop(t)
	s.write("../fix/.git", "gitdir: "+s.folder+"/.git/worktrees/fix\n")
	s.write(".git/worktrees/fix/commondir", "../..\n")
	s.folder = filepath.Join(s.folder, "../fix")
	for command, want := range map[string]string{
		"gh api repos/acme/shop/pulls": "work", "git fetch fork": "work",
		"gh api repos/acme/bank/pulls": "never", "git fetch elsewhere": "never",
	} {
		if got, why := s.lowestLevel(command); got != want {
			t.Errorf("%s: %s, want %s (%s)", command, got, want, why)
		}
	}
}

func TestARepositoryInsideTheProjectHasItsOwnRemotes(t *testing.T) {
	s := newShop(t)
	s.write("docs/.git/HEAD", "")
	for command, want := range map[string]string{"git -C src fetch": "work", "git -C docs fetch": "never", "cd docs && gh pr list": "never"} {
		if got, why := s.lowestLevel(command); got != want {
			t.Errorf("%s: %s, want %s (%s)", command, got, want, why)
		}
	}
}
