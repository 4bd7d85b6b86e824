//go:build e2e

package chat

import (
	"bytes"
	"encoding/json"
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

func TestADayFromThePhone(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	aDay(s, rig.OpenCode2)
}

func aDayThroughOpenClaw(t *testing.T) {
	gateway, _ := rig.SharedGateway(t)
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Owner)
	aDay(s, rig.OpenCode1)
}

// aDay starts with no OpenCode running, and touches no keyboard until its last lines.
func aDay(s story, version string) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 48))); err != nil {
		s.t.Fatal(err)
	}
	s.LetOpen(version, "blog", "shop")
	s.Write("code/shop/cart.png", picture.String())
	s.Serve()
	tg := s.Telegram

	s.Owner.Says("/kiro open blog")
	tg.Next("OpenCode is running in blog")
	s.Owner.Says("say The blog is up.")
	tg.Next("PHASE_COMPLETE", "The blog is up.")
	s.Owner.Says("/kiro open shop")
	tg.Next("OpenCode is running in shop")

	s.Owner.Says("Rework the cart\nhold cart\nsay Cart done.")
	s.ModelHears("user", "Rework the cart")
	s.Owner.Says("Write the tests\nhold tests\nsay Tests done.")
	tests := tg.Next("shop", "queued behind the running turn")
	s.Owner.Says("Delete the old cart")
	unwanted := tg.Next("and 1 more task")
	s.Owner.Says("Draw the cart\nsay It is in cart.png.")
	tg.Next("and 2 more tasks")
	s.Owner.Presses(unwanted, "Cancel")
	s.waitSettled(unwanted, "Task dropped: Delete the old cart")

	s.Model.Release("cart")
	tg.Next("PHASE_COMPLETE", "Cart done.")
	s.waitSettled(tests, "Sent to")
	s.ModelHears("user", "Write the tests")
	s.Crash("shop")
	crash, paused := tg.Wait("exited in the middle"), tg.Wait("is paused: OpenCode has exited", "1. Draw the cart")
	s.Owner.Presses(crash, "Start OpenCode")
	tg.Next("OpenCode is running in shop", "keeps its conversation")
	s.Model.Release("tests")
	s.Owner.Presses(paused, "Go on")
	tg.Next("PHASE_COMPLETE", "It is in cart.png.")
	if heard := s.ModelHears("user", "Draw the cart"); !mentions(heard, "Rework the cart") || mentions(heard, "Delete the old cart") {
		s.t.Errorf("the task after the crash was given this history: %+v", heard.Messages)
	}

	s.Owner.Says("/kiro get cart.png")
	if sent := tg.WaitFor("the picture", func(m faketelegram.Message) bool { return m.Photo }); !bytes.Equal(sent.File.Data, picture.Bytes()) {
		s.t.Errorf("another picture came: %v", sent)
	}
	s.AtRest()
	s.t.Log(tg.Transcript())
	queueAtTheKeyboard(s)
}

func queueAtTheKeyboard(s story) {
	s.Owner.Says("Tidy up\nhold tidy")
	s.ModelHears("user", "Tidy up")
	s.Owner.Says("Ship it")
	s.Telegram.Next("queued behind")
	var status state.Status
	if err := json.Unmarshal([]byte(s.Run("status", "--json")), &status); err != nil || len(status.Queue) != 1 || status.Queue[0].Text != "Ship it" {
		s.t.Fatalf("the queue is %+v, with the error %v", status.Queue, err)
	}
	id := status.Queue[0].ID
	for _, step := range [][2]string{
		{"queue", id + "  waiting  shop  Ship it"}, {"stop", id + "  paused  shop  Ship it"},
		{"queue cancel " + id, "Cancelled: Ship it"}, {"queue", "No task is waiting."},
	} {
		if out := s.Run(strings.Fields(step[0])...); !strings.Contains(out, step[1]) {
			s.t.Fatalf("kirohook %s printed %q, want %q", step[0], out, step[1])
		}
	}
	s.AtRest()
	if slices.ContainsFunc(s.Model.Requests(), func(r fakemodel.Request) bool { return mentions(r, "Ship it") }) {
		s.t.Error("a task that was cancelled reached the model")
	}
}

func mentions(request fakemodel.Request, text string) bool {
	return slices.ContainsFunc(request.Messages, func(m fakemodel.Message) bool { return strings.Contains(m.Text, text) })
}
