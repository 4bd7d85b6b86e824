//go:build e2e

package chat

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

// opencode runs one of OpenCode's own commands in the project, as a script would.
func (s story) opencode(args ...string) {
	s.t.Helper()
	command := s.Command(rig.OpenCodeBinary(s.t, rig.OpenCode1), args...)
	command.Dir = s.Path("shop")
	if out, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("opencode %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

func TestHowWorkEnds(t *testing.T) {
	s, _ := withBot(t, rig.OpenCode1)
	tg := s.Telegram
	s.Owner.Says("Write the story\nsay Once upon a\nfinish length")
	tg.Next("📋", "Once upon a", "cut off at the model's length limit")
	s.Owner.Says("finish stop")
	tg.Next("📋", "empty reply")

	s.Owner.Says("limit 10800 Usage limit reached")
	limited := tg.Next("⏸", "Usage limit reached", "tries again in 3h")
	if limited.Silent {
		t.Error("the message about the limit does not ring")
	}
	s.Owner.Presses(limited, "Stop")
	tg.Next("⏹ Stopped")
	s.AtRest()
	current := s.Status().Sessions[0].ID

	s.opencode("run", "Nightly check ;; say All is well.")
	tg.Next("📋", "All is well.", "$0.0045")
	s.Connected(1)
	s.Owner.Says("say Still here.")
	tg.Next("📨", "Write the story")
	tg.Next("📋", "Still here.")

	s.opencode("session", "delete", current)
	s.Owner.Says("Start over\nsay Afresh.")
	tg.Next("was deleted in OpenCode", "a new one in shop")
	tg.Next("📋", "Afresh.")
	s.wantCounts(map[string]int{"📋": 5, "⏸": 1, "⚠️": 0, "❌": 0})
}
