//go:build e2e

package faults

import (
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// killAtEachStage kills something at each stage of a turn, and has the person carry on meanwhile.
func (s *scenario) killAtEachStage(kill, revive func()) {
	kill()
	s.Owner.Says(task)
	revive()
	s.ModelHears("user", "hold start")
	s.Telegram.Next("Sent to")
	s.waitDelivered()

	kill()
	s.Model.Release("start")
	revive()
	card := s.Telegram.Next("🔴")
	s.waitDelivered()

	kill()
	s.Owner.Presses(card, "RUN")
	revive()
	s.Telegram.WaitEdit(card, "✅")
	s.waitDelivered()

	kill()
	s.Model.Release("end")
	s.ModelHears("tool", "")
	revive()
	s.finishTask(card)
}

func TestTheBridgeIsKilledAtEachStage(t *testing.T) {
	t.Parallel()
	versions := []string{rig.OpenCode1}
	if *all {
		versions = append(versions, rig.OpenCode1Old, rig.OpenCode2)
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			s := withBot(t).startOpenCode(version)
			s.killAtEachStage(func() { s.bridge.Kill() }, func() { s.bridge = s.Serve() })
		})
	}
}

func killTheBridgeWithAnAnswerOnItsWay(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	card := s.startTaskAndWaitForCard()
	thaw := s.freezeOpenCode()
	s.Owner.Presses(card, "RUN").Toast()
	s.bridge.Kill()
	thaw()
	s.Serve()
	s.finishTask(card)
}

func killOpenCode(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.Owner.Says("hold forever")
	s.ModelHears("user", "hold forever")
	s.opencode.Kill()
	s.Telegram.Next("OpenCode exited in the middle of a turn")

	s.Owner.Says("run touch never")
	s.Telegram.Next("OpenCode is not running")
	s.startOpenCode(rig.OpenCode1)
	card := s.Telegram.Next("🔴", "touch never")
	s.opencode.Kill()
	s.Telegram.WaitEdit(card, "Withdrawn")
	s.startOpenCode(rig.OpenCode1)
	s.Owner.Presses(card, "RUN")
	s.Telegram.Next("already settled", "Withdrawn")

	s.Owner.Says("run touch never")
	card = s.Telegram.Next("🔴", "touch never")
	s.freezeOpenCode()
	s.Owner.Presses(card, "RUN").Toast()
	s.opencode.Kill()
	s.Telegram.WaitEdit(card, "did not say whether it ran")

	s.startOpenCode(rig.OpenCode1).Owner.Says("run echo once >> ran.txt; sleep 20")
	card = s.Telegram.Next("🔴", "ran.txt")
	s.Owner.Presses(card, "RUN")
	s.Telegram.WaitEdit(card, "✅")
	s.Holds("shop/ran.txt", "once\n")
	s.opencode.Kill()
	rig.Eventually(t, "word of each turn that was cut off", func() bool { return len(s.Telegram.Sent("exited in the middle")) == 4 })
	s.startOpenCode(rig.OpenCode1).AtRest()
	s.Holds("shop/ran.txt", "once\n")
	if s.Made("shop/never") || len(s.Telegram.Sent("📋")) > 0 {
		t.Error("a withdrawn command ran, or a killed turn was reported")
	}
}

func killOpenCode2sDaemon(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode2)
	s.opencode.Submit("run touch never")
	card := s.Telegram.Next("🔴")
	s.KillDaemon()
	s.Telegram.WaitEdit(card, "Withdrawn")
	if s.Made("shop/never") {
		t.Error("a withdrawn command ran")
	}
}

func secondDashboardTakesOver(t *testing.T) {
	t.Parallel()
	s := &scenario{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	first := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	card := s.startOpenCode(rig.OpenCode1).startTaskAndWaitForCard()
	second := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	second.WaitFor("echo once")
	first.Kill()
	s.Owner.Presses(card, "RUN")
	s.finishTask(card)
	second.WaitFor("Nothing is waiting")
}
