//go:build e2e

package faults

import (
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func hangingSend(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.Telegram.Hang("sendMessage", 2)
	card := s.startTaskAndWaitForCard()
	s.Owner.Presses(card, "RUN")
	s.finishTask(card)
}

func outage(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.Owner.Says(task)
	s.Telegram.Next("Sent to")
	s.Telegram.Outage(true)
	began := time.Now()
	s.Model.Release("start")
	s.Until("the outage to show", func(now state.Status) bool { return linkIsDown(now, "telegram") && len(now.Pending) == 1 })
	time.Sleep(time.Until(began.Add(15 * time.Second))) // The outage's length.
	s.Telegram.Outage(false)
	card := s.Telegram.Next("🔴")
	t.Logf("the card came %v after a 15 s outage began", card.At.Sub(began).Round(100*time.Millisecond))
	s.Owner.Presses(card, "RUN")
	s.finishTask(card)
}

func longOutage(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.Telegram.Outage(true)
	for i, reply := range []string{"alpha", "beta"} {
		s.Run("send", "say "+reply)
		s.Until("the report to wait", func(now state.Status) bool { return len(now.Deliveries) == i+1 })
	}
	s.Run("send", "run touch late")
	s.Pending("touch late")
	time.Sleep(5*time.Minute + 5*time.Second) // The outage's length.
	s.Telegram.Outage(false)
	card, digest := s.Telegram.Next("🔴"), s.Telegram.Next("2 reports", "alpha", "beta")
	if s.waitDelivered(); card.ID > digest.ID || len(s.Telegram.Sent()) != 2 {
		t.Error("want the card, then one message for the reports, and nothing else")
	}
}

// machineSleeps freezes the bridge and OpenCode for longer than a long poll lasts.
// The poll is never answered, as happens to a connection while a laptop sleeps.
func machineSleeps(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	card := s.startTaskAndWaitForCard()
	polls := len(s.Telegram.Calls("getUpdates"))
	s.Telegram.Hang("getUpdates", 1)
	s.Stranger.Says("hello")
	s.Telegram.WaitCalls("getUpdates", polls+1)
	thawAgent := s.freezeOpenCode()
	thawBridge := s.freeze(s.bridge.PID)
	s.Owner.Presses(card, "RUN")
	time.Sleep(45 * time.Second) // The sleep's length.
	thawBridge()
	thawAgent()
	s.finishTask(card)
}
