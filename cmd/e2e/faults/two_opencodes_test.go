//go:build e2e

package faults

import (
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// continueInSecondOpenCode has a second OpenCode take a turn in the session where the first one waits.
func (s *scenario) continueInSecondOpenCode() *rig.Pane {
	otherOpenCode := s.Tmux.Start(s.Path("shop"), 120, 40, rig.OpenCodeBinary(s.t, rig.OpenCode1), "--continue")
	otherOpenCode.WaitFor("run touch first")
	otherOpenCode.Submit("say The second one is done.")
	s.ModelHears("user", "The second one is done.")
	return otherOpenCode
}

func (s *scenario) approveFirstCommand(card faketelegram.Message) {
	s.Pending("touch first")
	s.Owner.Presses(card, "RUN")
	s.Telegram.WaitEdit(card, "✅")
	s.Holds("shop/first", "")
}

func secondOpenCodeEndsATurn(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.opencode.Submit("run touch first")
	card := s.Telegram.Next("🔴")
	otherOpenCode := s.continueInSecondOpenCode()
	s.Telegram.Next("📋", "The second one is done.")
	otherOpenCode.Kill()
	s.Connected(1)
	s.approveFirstCommand(card)
}

func secondOpenCodeRunsWithNoBridge(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.bridge.Kill()
	s.opencode.Submit("run touch first")
	s.opencode.WaitFor("Permission required")
	s.continueInSecondOpenCode().Kill()
	s.Serve()
	s.approveFirstCommand(s.Telegram.Next("🔴"))
}
