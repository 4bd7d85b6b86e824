package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestAServiceWithABarePathFindsThePrograms(t *testing.T) {
	home, bare := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", bare+":.")
	t.Chdir(home)
	for _, program := range []string{"opencode", ".bun/bin/only-bun-has-this", ".local/bin/only-local-has-this"} {
		if err := os.MkdirAll(filepath.Dir(program), 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(program, nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	path := usualPath()
	if !strings.HasPrefix(path, bare+":") || lookOn(path, "only-bun-has-this") == "" || lookOn(path, "only-local-has-this") == "" {
		t.Errorf("the PATH is %s", path)
	}
	if found := lookOn(bare+":.", "opencode"); found != "" {
		t.Errorf("the working folder supplied %s", found)
	}
}

func TestAProjectThatIsGoneOrHasBecomeALinkIsNotStarted(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("HOME", folder)
	t.Setenv("TMUX", "")
	t.Setenv("TMUX_TMPDIR", folder)
	if err := os.Symlink(t.TempDir(), folder+"/link"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"gone", "link"} {
		if err := new(launcher).Start(t.Context(), filepath.Join(folder, name)); !errors.Is(err, state.ErrNotFound) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
