//go:build e2e

package chat

import (
	"os"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// These stories take turns with one gateway, while the other tests run beside them.
func TestThroughOpenClaw(t *testing.T) {
	t.Parallel()
	t.Run("the whole loop", theWholeLoop)
	t.Run("a wrong token", aWrongTokenHoldsTheCardAndTheKeyboardStillWorks)
	t.Run("two projects", twoProjectsThroughOpenClaw)
	t.Run("a day from the phone", aDayThroughOpenClaw)
	t.Run("two machines", twoMachines)
}

func theWholeLoop(t *testing.T) {
	gateway, gatewayModel := rig.SharedGateway(t)
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Group)
	s.Setenv("KIRO_LANG", "zh")
	tg := s.Telegram
	opencode := s.OpenCode(rig.OpenCode1, "shop")
	opencode.Resize(180, 40)
	dashboard := opencode.Split(s.Dir, 60, s.Binary)
	s.Connected(1)

	s.Model.Script("整理结账页", "say 先记下订单。", "run echo 1 >> one.txt", "run echo 2 >> two.txt",
		"run echo 3 >> three.txt", "run echo 4 >> four.txt", "say 结账页**已整理**。")
	s.Owner.Says("整理结账页")
	opencode.WaitFor("整理结账页")

	card := tg.Next("🔴")
	dashboard.WaitFor("echo 1 >> one.txt")
	first := s.Pending("one.txt")
	footer := "\n\nshop · 整理结账页 · " + first.ID
	s.wantText(card, "🔴 RUN: echo 1 >> one.txt\n\n原因: 先记下订单。\n风险: medium ("+
		strings.Split(s.Run("risk", "echo 1 >> one.txt"), "\n")[1]+")\n\n请回复「RUN」或「REJECT」"+footer)

	waitUntilBareAnswerCounts(card)
	s.Stranger.Says("RUN")
	s.Stranger.Presses(card, "RUN")
	s.waitIgnored(2)
	if s.Pending("one.txt").Answer != nil || s.Made("shop/one.txt") {
		t.Fatal("a stranger answered")
	}
	typed := s.Owner.Says("RUN")
	approved := "✅ 你已批准执行：echo 1 >> one.txt\n\n继续执行中..." + footer
	s.wantText(s.waitSettled(card, "✅"), approved)
	s.wantText(tg.WaitFor("the reply to RUN", func(m faketelegram.Message) bool { return m.ReplyTo == typed.ID }), approved)

	s.answerNextCard("two.txt", "RUN", "✅ 你已批准执行：echo 2")

	card = tg.Next("🔴", "three.txt")
	dashboard.WaitFor("echo 3 >> three.txt")
	pressAfterPause(dashboard, "y")
	s.waitSettled(card, "✅", "仪表盘")

	card = tg.Next("🔴", "four.txt")
	opencode.WaitFor("Allow once")
	opencode.Press("Enter")
	s.waitSettled(card, "✅", "OpenCode")

	if report := tg.Next("📋"); !strings.HasPrefix(report.Text,
		"📋 PHASE_COMPLETE: 整理结账页\n\n---\n\n结账页已整理。\n\n请输入下一阶段的目标\n\nshop · 整理结账页 · ") || !report.Has("one.txt +1 −0", "⏱", "$") {
		t.Errorf("the report is:\n%s", report.Text)
	}
	for i, name := range []string{"one", "two", "three", "four"} {
		s.Holds("shop/"+name+".txt", string(rune('1'+i))+"\n")
	}

	s.Owner.Says("run touch no.txt")
	card = tg.Next("🔴", "no.txt")
	dashboard.WaitFor("touch no.txt")
	pressAfterPause(dashboard, "n")
	s.waitSettled(card, "🚫")
	s.AtRest()

	s.Owner.Says("fail 401 the key is wrong")
	if failure := tg.Next("❌"); !strings.HasPrefix(failure.Text, "❌ ERROR: the key is wrong\n\n类型: APIError\n\nshop · 整理结账页 · ") {
		t.Errorf("the error is:\n%s", failure.Text)
	}
	s.wantCounts(map[string]int{"📋": 1, "❌": 1, "🔴": 0})
	if s.Made("shop/no.txt") || len(gatewayModel.Requests()) > 0 {
		t.Errorf("a rejected command ran, or OpenClaw's model was called: %v", gatewayModel.Requests())
	}
	log, _ := os.ReadFile(s.State("bridge.log"))
	if all := string(log) + s.Run("status", "--json") + dashboard.Screen(); strings.Contains(all, rig.HookToken) || strings.Contains(all, faketelegram.Token) {
		t.Error("a token is shown")
	}
}

func aWrongTokenHoldsTheCardAndTheKeyboardStillWorks(t *testing.T) {
	gateway, _ := rig.SharedGateway(t)
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Group)
	s.Setenv("KIRO_HOOK_TOKEN", "")
	const file = ".config/kirohook/config.toml"
	s.Write(file, `hook_token = "not-the-right-token"`)
	dashboard := s.Tmux.Start(s.Dir, 160, 50, s.Binary)
	s.Status()
	for _, command := range []string{"touch first", "touch second"} {
		if out, err := s.Try(`{"format":"confirm_request","command":"`+command+`"}`, "notify"); err != nil {
			t.Fatal(out)
		}
	}
	dashboard.WaitFor("hooks.token")
	s.Until("a retry", func(now state.Status) bool { return now.Deliveries[1].State == state.DeliveryRetrying })
	s.Run("approve", s.Pending("first").ID)

	s.Write(file, "hook_token = \n")
	dashboard.WaitFor("line 1")
	s.Write(file, `hook_token = "`+rig.HookToken+`"`)
	s.answerNextCard("touch second", "REJECT", "🚫")
	s.wantCounts(map[string]int{"touch first": 0})
}

func TestEachOpenCode(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1Old, rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			s, opencode := withBot(t, version)
			s.Owner.Says("Tidy the shop\nrun echo ran >> ran.txt\nrun npm --version > refused.txt\nsay All tidy.")
			opencode.WaitFor("Tidy the shop")
			s.answerNextCard("echo ran >> ran.txt", "RUN", "✅ You approved")
			card := s.Telegram.Next("🔴 RUN: npm --version > refused.txt", "\nshop · ")
			s.Owner.Replies(card, "REJECT use pnpm")
			s.waitSettled(card, "🚫 You rejected", "use pnpm")
			s.ModelHears("tool", "use pnpm")
			s.Telegram.Next("📋 PHASE_COMPLETE", "All tidy.")

			s.Owner.Says("run touch refused.txt")
			s.answerNextCard("touch refused.txt", "REJECT", "🚫")
			s.wantCounts(map[string]int{"📋": 1, "❌": 0})
			if s.Holds("shop/ran.txt", "ran\n"); s.Made("shop/refused.txt") {
				t.Error("a rejected command ran")
			}

			// These stories need only one version, and share its OpenCode, which is slow to start.
			if version == rig.OpenCode1 {
				aSubagentAsksUnderItsParentsNameAndGivesNoReport(s.inNewSession())
				alwaysSettlesAnEqualRequestAndALongCommandIsShownWhole(s.inNewSession())
			}
		})
	}
}

func TestARequestFromBeforeTheDashboardWithNoChat(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	opencode := s.OpenCode(rig.OpenCode1, "shop")
	opencode.Submit("run echo once >> early.txt")
	opencode.WaitFor("Allow once")
	if out, err := s.Try("", "status"); err == nil || !strings.Contains(out, "kirohook serve") {
		t.Fatalf("status with no bridge: %v\n%s", err, out)
	}
	s.Tmux.Start(s.Dir, 44, 24, s.Binary).WaitFor("echo once >> early.txt")
	id := s.Pending("early.txt").ID
	s.Run("approve", id)
	if out, err := s.Try("", "reject", id); err == nil || !strings.Contains(out, "Already approved") {
		t.Errorf("a second answer: %v\n%s", err, out)
	}
	s.AtRest()
	s.Holds("shop/early.txt", "once\n")

	s.Run("send", "run touch sent.txt")
	s.Run("reject", s.Pending("sent.txt").ID, "--message", "not today")
	s.ModelHears("tool", "not today")
	if history := s.Run("history"); !strings.Contains(history, "rejected") || !strings.Contains(history, "approved") {
		t.Errorf("the history is:\n%s", history)
	}
}
