package config

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWatchSeesEveryWayOfSaving(t *testing.T) {
	t.Setenv("KIRO_HOOK_TOKEN", "")
	home := t.TempDir()
	paths := Paths{File: filepath.Join(home, ".config", "kirohook", "config.toml")}
	seen, ended := make(chan string, 100), make(chan error)
	go func() {
		ended <- Watch(t.Context(), paths, func() {
			settings, _ := Load(paths)
			seen <- settings.HookToken
		})
	}()
	t.Cleanup(func() { check(t, <-ended) })
	write := func(file, token string) {
		check(t, os.MkdirAll(filepath.Dir(file), 0o700))
		check(t, os.WriteFile(file, []byte("hook_token = '"+token+"'"), 0o600))
	}
	expect := func(want string) {
		t.Helper()
		for got := ""; got != want; {
			select {
			case got = <-seen:
				if got == "" {
					t.Fatalf("an empty file was read before %q", want)
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("never saw %q", want)
			}
		}
	}
	select {
	case <-seen:
	case <-time.After(20 * time.Second):
		t.Fatal("a save from just before the watch began would be missed")
	}

	write(paths.File, "made")
	expect("made")

	write(paths.File+".new", "atomic")
	check(t, os.Rename(paths.File+".new", paths.File))
	expect("atomic")

	check(t, os.RemoveAll(filepath.Join(home, ".config")))
	write(paths.File, "folder made again")
	expect("folder made again")

	kept := filepath.Join(home, "dot files", "kirohook.toml")
	write(kept, "linked")
	check(t, os.Remove(paths.File))
	check(t, os.Symlink("../../dot files/kirohook.toml", paths.File))
	expect("linked")

	write(kept, "edited behind the link")
	expect("edited behind the link")
}
