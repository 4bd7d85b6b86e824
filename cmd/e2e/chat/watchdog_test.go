//go:build e2e

package chat

import (
	"math"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// Each step of the scripted model costs $0.0045, by OpenCode's own sum of its tokens and prices.
func TestTheWatchdog(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			s := story{Desk: rig.NewDesk(t), t: t}
			s.UseBot(faketelegram.Owner)
			s.Write(settingsFile, workButNoNpm)
			bridge := s.Serve()
			s.OpenCode(version, "shop")
			s.Connected(1)

			aLoopIsPausedAndGoesOn(s)
			aSubagentSpendsTheTurnsBudget(s.afterwards())
			theDaysBudgetOutlivesARestart(s.afterwards(), bridge)
			t.Log(s.Telegram.Transcript())
		})
	}
}

// The first command's result changes each time. The second's does not, but is so long that OpenCode cuts it and names a new file.
func aLoopIsPausedAndGoesOn(s story) {
	s.Owner.Says("Count\n" + strings.Repeat("run echo x >> n && wc -l n\n", 12) + strings.Repeat("run seq 1 2500\n", 12) + "run touch after\nsay Counted.")
	ring := s.Telegram.Next("⏸ Paused.", "the last 12 calls", "seq 1 2500")
	card := s.Telegram.Next("🔴 RUN: touch after", "paused, since the session is in a loop")
	if shown := s.Run("status"); !strings.Contains(shown, "Paused (1)") || strings.Contains(ring.Text, "wc -l") || s.Made("shop/after") {
		s.t.Fatalf("the second command alone should have paused the session:\n%s\n%s", ring.Text, shown)
	}
	s.Owner.Presses(ring, "Go on")
	s.waitSettled(ring, "you said to go on")
	s.waitSettled(card, "touch after")
	s.Telegram.Next("📋", "Counted.", "25 steps ran by rule")
}

// The session by itself stays far below the budget.
func aSubagentSpendsTheTurnsBudget(s story) {
	s.changeSettings("budget_turn = 0.02\n")
	s.Owner.Says("subagent run echo 1 then run echo 2 then run echo 3 then run echo 4 then run echo 5 then run echo 6 then run echo 7\nsay Explored.")
	ring := s.Telegram.Next("⏸ Paused. This turn has spent $0.02", "budget_turn is $0.02")
	s.Telegram.Next("🔴 RUN: echo", "the turn is past its budget")
	s.Owner.Presses(ring, "Stop")
	s.waitSettled(ring, "The turn has ended")
}

func theDaysBudgetOutlivesARestart(s story, bridge *rig.Pane) {
	s.Until("the day's spend to be all that OpenCode reports", func(now state.Status) bool {
		left := now.SpentToday
		for _, session := range now.Sessions {
			left -= session.Cost
		}
		return now.SpentToday > 0.13 && math.Abs(left) < 1e-6
	})
	s.changeSettings("budget_day = \"$0.10\"\nstall = \"4s\"\n")
	s.Telegram.Next("⏸ Paused. Today's work has spent $0.1", "no task starts")
	s.AtRest()
	bridge.Kill()
	s.Serve()
	s.Connected(1)
	s.Owner.Says("run sleep 100")
	s.Telegram.Next("Today's budget is spent. The task is stored")
	s.Run("resume")
	silent := s.Telegram.Next("🐢", "sleep 100")
	s.Owner.Presses(silent, "Stop")
	s.waitSettled(silent, "That silence has ended")
	s.wantCounts(map[string]int{"⏸": 0, "Today's work has spent": 1})
}
