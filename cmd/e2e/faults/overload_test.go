//go:build e2e

package faults

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func frozenDashboard(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	dashboard := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	dashboard.WaitFor("Nothing is waiting")
	thaw := s.freeze(dashboard.PID)
	// Each state is now far larger than a socket's buffer.
	notice, err := s.Bridge.Notify(t.Context(), state.Notice{Format: state.ConfirmRequest, Command: strings.Repeat("true; ", 150_000)})
	if err != nil {
		t.Fatal(err)
	}
	s.Owner.Presses(s.Telegram.Next("🔴", notice.Request.ID), "REJECT")
	card := s.startTaskAndWaitForCard()
	s.Owner.Presses(card, "RUN")
	s.finishTask(card)
	thaw()
	dashboard.WaitFor("Nothing is waiting")
}

func hugeReply(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	s.Telegram.Patience(15 * time.Minute)
	s.Owner.Says("stream 50")
	s.Telegram.Next("📋")
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.bridge.PID))
	for line := range strings.Lines(string(status)) {
		if strings.HasPrefix(line, "VmHWM") {
			t.Log("the bridge's peak,", strings.Join(strings.Fields(line), " "))
		}
	}
	if file := s.Telegram.WaitFor("the report's file", func(m faketelegram.Message) bool { return m.File != nil }).File; len(file.Data) > 2<<20 {
		t.Errorf("the bridge held %d bytes of it", len(file.Data))
	}
}
