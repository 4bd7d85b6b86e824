//go:build e2e

package chat

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func aSubagentAsksUnderItsParentsNameAndGivesNoReport(s story) {
	s.Owner.Says("Plan the sale\nsubagent write notes.txt half price\nhold parent\nsay Sale planned.")
	card := s.Telegram.Next("🔴 RUN: edit", "notes.txt", "+half price", "shop · Plan the sale")
	s.Owner.Presses(card, "RUN")
	s.waitSettled(card, "✅")
	s.Holds("shop/notes.txt", "half price\n")
	s.Until("the subagent to finish", func(now state.Status) bool {
		return slices.ContainsFunc(now.Sessions, func(s state.Session) bool { return s.Parent != "" && s.State == state.Idle })
	})
	s.Model.Release("parent")
	s.Telegram.Next("📋", "Sale planned.")
	s.wantCounts(map[string]int{"📋": 1})

	s.Owner.Says("read /etc/hostname")
	s.answerNextCard("/etc", "REJECT", "🚫")
}

func alwaysSettlesAnEqualRequestAndALongCommandIsShownWhole(s story) {
	s.Owner.Says("run touch twin\nand run touch twin")
	first, second := s.Telegram.Next("🔴"), s.Telegram.Next("🔴")
	s.Owner.Presses(first, "Always")
	asking := s.Telegram.WaitEdit(first, "• touch twin")
	if s.Made("shop/twin") {
		s.t.Fatal("it ran before always was confirmed")
	}
	s.Owner.Presses(asking, "This session")
	s.waitSettled(asking, "✅ You approved")
	s.waitSettled(second, "✅", "by the rule touch twin")
	s.Owner.Presses(second, "REJECT")
	s.Telegram.Next("already settled", "Approved: touch twin")
	s.AtRest()

	long := "echo " + strings.Repeat("0123456789", 499) + " > it"
	s.Model.Script("the long one", "run "+long)
	s.Owner.Says("the long one")
	card := s.Telegram.Next("🔴 RUN: echo 0123", "Too long")
	var before string
	for _, m := range s.sent() {
		if m.ID < card.ID && len(m.Buttons) == 0 {
			before += m.Text
		}
	}
	if !strings.Contains(before, long) {
		s.t.Fatal("the whole command is not above its card")
	}
	s.Owner.Says("/kiro stop")
	s.waitSettled(card, "Withdrawn")
	s.wantCounts(map[string]int{"📋": 1, "❌": 0})
}

func TestATaskKeepsTheModelAndModeChosenByHand(t *testing.T) {
	s, opencode := withBot(t, rig.OpenCode1)
	opencode.Press("Tab")
	opencode.WaitFor("Plan")
	opencode.Submit("/models")
	opencode.WaitFor("Select model")
	opencode.Type("other")
	opencode.Until("only that model", func(screen string) bool { return strings.Count(screen, "other") >= 2 })
	opencode.Press("Enter")
	opencode.WaitGone("Select model")
	opencode.Submit("say by hand")
	s.Telegram.Next("📋")

	s.Owner.Says("say from the chat")
	s.Telegram.Next("📋")
	heard := s.ModelHears("user", "from the chat")
	now := s.Status()
	if len(now.Sessions) != 1 || now.Sessions[0].Mode != "plan" || heard.Model != "other" {
		t.Errorf("the model was %s, and the sessions are %+v", heard.Model, now.Sessions)
	}
}

// twoProjects steers an OpenCode 1 and an OpenCode 2 from the chat alone.
func twoProjects(s story) {
	tg := s.Telegram
	s.Setenv("KIRO_TRANSCRIBE_URL", s.Model.URL)
	s.Setenv("KIRO_TRANSCRIBE_KEY", fakemodel.SpeechKey)
	s.Serve()
	s.OpenCode(rig.OpenCode1, "shop")
	blog := s.OpenCode(rig.OpenCode2, "blog")
	blog.Submit("Blog work ;; say hello")
	blogReport := tg.Next("📋", "blog · Blog work")
	s.Connected(2)

	s.Owner.Says("/kiro sessions")
	s.Owner.Presses(tg.Next("Sessions", "▸ blog"), "shop")
	tg.Next("Opened a new session in shop")
	s.Owner.Says("Shop work\nask Colour? red|blue; Toppings? ham+egg\nrun echo shop >> who.txt\nsay Shop done.")
	question := tg.Next("❓", "Colour?")
	s.Owner.Replies(blogReport, "run echo blog >> who.txt\nsay Blog done.")
	blogCard := tg.Next("🔴", "echo blog", "blog ·")

	s.Owner.Replies(question, "dark green")
	question = tg.WaitEdit(question, "Toppings?")
	s.Owner.Presses(question, "egg")
	s.Owner.Presses(question, "Done")
	s.ModelHears("tool", "dark green")
	s.ModelHears("tool", "egg")
	shopCard := tg.Next("🔴", "echo shop", "shop ·")

	waitUntilBareAnswerCounts(shopCard)
	s.Owner.Says("RUN")
	tg.Next("Which one?")
	s.Owner.Says("RUN " + s.Pending("echo blog").ID)
	s.waitSettled(blogCard, "✅")
	tg.Next("📋", "Blog done.", "blog ·")
	s.Owner.Presses(shopCard, "RUN")
	shopReport := tg.Next("📋", "Shop done.", "shop ·")
	s.Holds("shop/who.txt", "shop\n")
	s.Holds("blog/who.txt", "blog\n")

	s.Owner.Replies(shopReport, "/kiro diff")
	tg.Next("changes", "+shop")
	s.Owner.Says("/kiro model")
	s.Owner.Presses(tg.Next("The model for blog"), "script/other")
	tg.Wait("uses script/other")
	s.Owner.SendsPhoto(pixel, "say what a picture")
	if heard := s.ModelHears("user", "what a picture"); heard.Model != "other" || len(heard.Images) != 1 ||
		!slices.ContainsFunc(heard.Messages, func(m fakemodel.Message) bool { return strings.Contains(m.Text, "Blog work") }) {
		s.t.Errorf("the picture went to %s with %d images, or to another session", heard.Model, len(heard.Images))
	}
	messagesArriveWhole(s.afterwards())
}

func TestTwoProjectsThroughABot(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	twoProjects(s)
}

func twoProjectsThroughOpenClaw(t *testing.T) {
	gateway, _ := rig.SharedGateway(t)
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Owner)
	twoProjects(s)
}

func TestEachProjectGetsATopic(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Forum)
	s.Setenv("KIRO_TOPICS", "true")
	s.Write("shop/.opencode/commands/greet.md", "say Hello, $ARGUMENTS.")
	s.Serve()
	s.Owner.Says("run touch early")
	s.Telegram.Next("OpenCode is not running")
	s.OpenCode(rig.OpenCode1, "shop")
	card := s.Telegram.Next("🔴")
	if name := s.Telegram.Topics()[card.Topic]; name != "shop" {
		t.Fatalf("the card is in the topic %q", name)
	}
	s.Owner.In(card.Topic).Presses(card, "RUN")
	s.Telegram.Next("📋")

	s.Owner.In(card.Topic).Says("/kiro run greet Mei")
	s.Telegram.Next("📋", "Hello, Mei.")
	s.Telegram.DeleteTopic(card.Topic)
	s.Owner.Says("run touch late")
	if card := s.Telegram.Next("🔴", "late"); card.Topic != 0 {
		t.Errorf("the card went to topic %d", card.Topic)
	}
}

var pixel = func() []byte {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)))
	return picture.Bytes()
}()
