//go:build e2e

package faulttest

import (
	"testing"

	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/rig"
)

// carryOn has a second OpenCode take a turn in the session where the first one waits.
func (s *scene) carryOn() *rig.Pane {
	twin := s.Tmux.Start(s.Path("shop"), 120, 40, rig.OpenCodeBinary(s.t, rig.OpenCode1), "--continue")
	twin.WaitFor("run touch first")
	twin.Submit("say The twin is done.")
	s.ModelHears("user", "The twin is done.")
	return twin
}

func (s *scene) runsFirst(card botapi.Message) {
	s.Pending("touch first")
	s.Owner.Presses(card, "RUN")
	s.Telegram.WaitEdit(card, "✅")
	s.Holds("shop/first", "")
}

func twinEndsATurn(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	s.opencode.Submit("run touch first")
	card := s.Telegram.Next("🔴")
	twin := s.carryOn()
	s.Telegram.Next("📋", "The twin is done.")
	twin.Kill()
	s.Connected(1)
	s.runsFirst(card)
}

func twinComesAndGoesUnseen(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	s.bridge.Kill()
	s.opencode.Submit("run touch first")
	s.opencode.WaitFor("Permission required")
	s.carryOn().Kill()
	s.Serve()
	s.runsFirst(s.Telegram.Next("🔴"))
}
