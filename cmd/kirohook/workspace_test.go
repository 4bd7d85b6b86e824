package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUpSaysWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("HOME", dir)
	check := func(folder, want string) {
		t.Helper()
		if _, err := findWorkspace(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	check(filepath.Join(dir, "typo"), "is not a folder")
	check(dir, "tmux is not on PATH")
	if err := os.WriteFile(filepath.Join(dir, "tmux"), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	check(filepath.Join(dir, "tmux"), "is not a folder")
	check(dir, "opencode is not on PATH")
}

func TestUpFindsOpenCodeWhereItsInstallerPutsIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("PATH", home)
	t.Setenv("HOME", home)
	installed := filepath.Join(home, ".opencode", "bin", "opencode")
	err := errors.Join(os.MkdirAll(filepath.Dir(installed), 0o700), os.WriteFile(installed, nil, 0o700), os.WriteFile(filepath.Join(home, "tmux"), nil, 0o700))
	if err != nil {
		t.Fatal(err)
	}
	if w, err := findWorkspace(home); err != nil || w.opencode != installed {
		t.Errorf("got %q, %v", w.opencode, err)
	}
}

func TestWorkspaceNamesAreTextAndDistinct(t *testing.T) {
	name := workspaceName("/a/我的 shop.v2:#{pid};")
	if !strings.HasPrefix(name, "kiro-我的_shop_v2___pid__-") {
		t.Errorf("got %q", name)
	}
	if workspaceName("/a/shop") == workspaceName("/b/shop") {
		t.Error("two folders share a session")
	}
}
