package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLocateFollowsXDG(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("XDG_CONFIG_HOME", "relative")
	t.Setenv("XDG_STATE_HOME", "/state/")
	got, err := Locate()
	want := Paths{"/home/me/.config/kirohook/config.toml", "/state/kirohook", "/state/kirohook/kirohook.sock", "/state/kirohook/tunnel.sock"}
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLongHomeGetsShortPrivateSockets(t *testing.T) {
	t.Setenv("HOME", filepath.Join(t.TempDir(), strings.Repeat("文件", 20)))
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("XDG_STATE_HOME", "")
	paths, err := Locate()
	check(t, err)
	elsewhere := t.TempDir()
	t.Setenv("TMPDIR", elsewhere)
	if again, _ := Locate(); again != paths || len(paths.Socket) > 103 {
		t.Fatalf("got %+v, then %+v", paths, again)
	}
	sockets := filepath.Dir(paths.Socket)
	t.Cleanup(func() { _ = os.Remove(sockets) })
	check(t, paths.Prepare())
	for _, folder := range []string{sockets, paths.State, filepath.Dir(paths.File)} {
		if info, err := os.Stat(folder); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("%s: %v, %v", folder, info, err)
		}
	}
	check(t, os.Remove(sockets))
	check(t, os.Symlink(elsewhere, sockets))
	if paths.Prepare() == nil {
		t.Error("a link in place of the sockets' folder was taken")
	}
}
