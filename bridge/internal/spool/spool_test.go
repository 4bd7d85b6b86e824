package spool

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"kirohook/bridge/state"
)

func TestOnlyWhatIsNeededStays(t *testing.T) {
	folder := Folder(filepath.Join(t.TempDir(), "incoming"))
	count := func(when string, want int) {
		t.Helper()
		if entries, _ := os.ReadDir(string(folder)); len(entries) != want {
			t.Fatalf("%s it holds %d files, want %d", when, len(entries), want)
		}
	}
	needed, _ := folder.Keep(strings.NewReader("one"))
	_, _ = folder.Keep(strings.NewReader("two"))
	if _, err := folder.Keep(iotest.ErrReader(io.ErrUnexpectedEOF)); err == nil {
		t.Error("a download that broke off was kept")
	}
	folder.Sweep(time.Now().Add(-time.Hour), nil)
	count("after a sweep of older files", 2)
	folder.Sweep(time.Now().Add(time.Hour), []state.File{needed})
	count("after a sweep", 1)
	if data, _ := os.ReadFile(folder.Locate([]state.File{needed})[0].Path); string(data) != "one" || needed.Size != 3 {
		t.Errorf("%+v holds %q", needed, data)
	}
	folder.Remove([]state.File{needed})
	count("at the end", 0)
}

func TestANameCannotLeaveTheFolder(t *testing.T) {
	for _, file := range Folder(t.TempDir()).Locate([]state.File{{Spooled: "../kirohook.db"}, {Spooled: "/a"}, {Spooled: "."}}) {
		if file.Path != "" {
			t.Errorf("%q is at %s", file.Spooled, file.Path)
		}
	}
}
