package opencode

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestASavedFileIsPrivate(t *testing.T) {
	path, err := save(filepath.Join(t.TempDir(), "new"), state.File{Name: "a.zip"})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]os.FileMode{path: 0o600, filepath.Dir(path): 0o700} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v; want mode %v", name, info, err, want)
		}
	}
}

func TestATaskRemovesOnlyOldSavedFiles(t *testing.T) {
	dir := t.TempDir()
	old, err1 := save(dir, state.File{Name: "old.zip"})
	recent, err2 := save(dir, state.File{Name: "recent.zip"})
	other := filepath.Join(dir, "kirohook-other")
	age := func(path string, by time.Duration) error { return os.Chtimes(path, time.Time{}, time.Now().Add(-by)) }
	if err := errors.Join(err1, err2, os.Mkdir(other, 0o700), age(other, 2*savedLife),
		age(filepath.Dir(old), savedLife+time.Hour), age(filepath.Dir(recent), savedLife-time.Hour)); err != nil {
		t.Fatal(err)
	}
	if _, _, err := attach(dir, nil); err != nil {
		t.Fatal(err)
	}
	for path, stays := range map[string]bool{filepath.Dir(old): false, recent: true, other: true} {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s: got %v, want it to stay: %v", path, err, stays)
		}
	}
}
