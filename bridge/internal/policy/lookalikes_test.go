package policy

import (
	"os"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestNoLevelAllowsALookalike(t *testing.T) {
	text, err := os.ReadFile("testdata/lookalikes.txt")
	w := newShop(t)
	w.must(err)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			w.expectLowest(state.LevelOff, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
}
