package saved

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o755))
	return path
}

func TestKeepCopiesFilesAndLinksUnderTheirNames(t *testing.T) {
	root, project := t.TempDir(), t.TempDir()
	link := filepath.Join(project, "latest")
	must(t, os.Symlink("nowhere", link))
	folder, err := Keep(root, "k7m2x4", project, []string{write(t, filepath.Join(project, "bin/run"), "text"), link, filepath.Join(project, "gone")})
	must(t, err)
	text, err := os.ReadFile(filepath.Join(folder, "bin/run"))
	must(t, err)
	info, err := os.Stat(filepath.Join(folder, "bin/run"))
	must(t, err)
	target, err := os.Readlink(filepath.Join(folder, "latest"))
	must(t, err)
	if string(text) != "text" || info.Mode().Perm() != 0o700 || target != "nowhere" {
		t.Errorf("the copies are %q with the mode %v, and a link to %q", text, info.Mode(), target)
	}
}

func TestKeepRefusesWhatItCannotCopyAndLeavesNothing(t *testing.T) {
	root, project := t.TempDir(), t.TempDir()
	plain, pipe := write(t, filepath.Join(project, "plain"), "text"), filepath.Join(project, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	if _, err := Keep(root, "a", project, []string{plain, pipe}); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("a pipe gives %v", err)
	}
	if _, err := Keep("", "a", project, []string{plain}); err == nil {
		t.Error("a file was saved with no folder for it")
	}
	if _, err := Keep(plain, "a", project, []string{plain}); err == nil {
		t.Error("a file was saved below a file")
	}
	if left, _ := os.ReadDir(root); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestPruneKeepsTheNewestThatFit(t *testing.T) {
	root := filepath.Join(t.TempDir(), "a [b]")
	for _, name := range []string{"2026-01-01/120000-a", "2026-01-08/090000-b", "2026-01-08/100000-c", "2026-01-09/080000-d"} {
		write(t, filepath.Join(root, name, "file"), "1234")
	}
	now := time.Date(2026, 1, 9, 12, 0, 0, 0, time.Local)
	for _, room := range []int64{100, 8} {
		must(t, prune(root, now, room))
		want := map[int64][]string{
			100: {"2026-01-08/090000-b", "2026-01-08/100000-c", "2026-01-09/080000-d"},
			8:   {"2026-01-08/100000-c", "2026-01-09/080000-d"},
		}[room]
		if left, _ := fs.Glob(os.DirFS(root), "*/*"); !slices.Equal(left, want) {
			t.Errorf("with room for %d bytes, %v is left", room, left)
		}
	}
}

func TestPruningWaitsForAnHourOrForMuchToBeAdded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &Pruner{Root: t.TempDir()}
		old, added := filepath.Join(p.Root, "1999-01-01", "old"), t.TempDir()
		prunes := func(when string, want bool) {
			t.Helper()
			must(t, os.MkdirAll(old, 0o700))
			must(t, p.Added(added))
			if _, err := os.Stat(old); (err != nil) != want {
				t.Errorf("%s, an old copy is gone: %v, want %v", when, err != nil, want)
			}
		}
		prunes("at first", true)
		prunes("right after", false)
		time.Sleep(time.Hour)
		prunes("an hour later", true)
		must(t, os.WriteFile(filepath.Join(added, "large"), nil, 0o600))
		must(t, os.Truncate(filepath.Join(added, "large"), MostBytes))
		prunes("after a large copy", true)
	})
}
