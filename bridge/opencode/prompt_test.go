package opencode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestAMessageIDHasOpenCodesForm(t *testing.T) {
	// A real id of that moment begins msg_2ad7f5411001.
	at := time.UnixMilli(26<<36 | 0x2ad7f5411)
	if id := messageID("key", at); len(id) != 30 || !strings.HasPrefix(id, "msg_2ad7f5411000") || id == messageID("other", at) {
		t.Errorf("got %s", id)
	}
}

func TestAFileThatNoModelTakesIsSaved(t *testing.T) {
	dir := t.TempDir()
	media, note, err := attach(dir, []state.File{{Name: "../../a.zip", MIME: "image/png", Data: []byte("PK\x03\x04\x00")}})
	saved, _ := filepath.Glob(filepath.Join(dir, "*", "a.zip"))
	if err != nil || len(media) != 0 || len(saved) != 1 || !strings.Contains(note, saved[0]) {
		t.Fatalf("got %v, %q, %v; saved %v", media, note, err, saved)
	}
	if data, err := os.ReadFile(saved[0]); err != nil || string(data) != "PK\x03\x04\x00" {
		t.Errorf("the file has %q, %v", data, err)
	}
}

func TestSidesOfAPatch(t *testing.T) {
	before, after := sides("--- a\n+++ a\n@@ -1,2 +1,2 @@\n same\n--- old\n\\ No newline at end of file\n+@@ new\n")
	if before != "same\n-- old" || after != "same\n@@ new\n" {
		t.Errorf("got %q and %q", before, after)
	}
}
