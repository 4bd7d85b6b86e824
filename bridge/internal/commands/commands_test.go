package commands

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for typed, want := range map[string]string{
		"sesions": "/kiro_sessions", "session": "/kiro_sessions", "sess": "/kiro_sessions", "kiro_queu": "/kiro_queue", "kiro-stop": "/kiro_stop",
		"kirostop": "/kiro_stop", "stoop": "/kiro_stop", "models": "/kiro_model", "kior": "/kiro", "frobnicate": "/kiro_help", "x": "/kiro_help",
	} {
		if got := Nearest(typed).Tap(); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

// A tap sends a command only up to its first space. In code it copies the whole line instead.
func TestEveryCommandThatAPhraseShowsWorksWithOneTap(t *testing.T) {
	code := regexp.MustCompile("<code>.*?</code>|`[^`]*`")
	shown := regexp.MustCompile(`/(kiro_\w+)|/kiro (\w+)`)
	files, _ := filepath.Glob("../words/*.go")
	taps := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(source)) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "//") {
				continue
			}
			for _, match := range shown.FindAllStringSubmatch(code.ReplaceAllString(line, ""), -1) {
				if c, known := Find(match[2]); match[2] != "" && known {
					t.Errorf("%s: write %s, or put a command with arguments in <code>: %s", file, c.Tap(), line)
				} else if _, known := Find(match[1]); !known {
					t.Errorf("%s: the table has no %s: %s", file, match[0], line)
				}
				taps++
			}
		}
	}
	if taps == 0 {
		t.Fatal("found no command in the phrases")
	}
}
