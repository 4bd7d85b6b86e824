package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
