package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestCommands(t *testing.T) {
	scenario(t, "a menu with no session and several projects leads to the choice of one", func(w *world) {
		o := w.openCode("")
		w.do(func() { o.projects = []string{"/src/shop", "/src/blog"} })
		w.say("/kiro model")
		w.next("no session yet").press("New session")
		w.next("Which one is this for?").press("blog")
		w.equal("the new session's folder", o.opened().Directory, "/src/blog")
	})
	scenario(t, "kiro shows what runs and waits, and its buttons work", func(w *world) {
		r, card := w.shop().carded("make")
		w.say("/kiro")
		overview := w.next("1 running, 1 waiting", r.id(), "▸ shop · shop work · waiting")
		overview.press("Waiting cards")
		again := w.next("🔴 RUN: make")
		overview.press("Stop")
		w.next("Stopped shop")
		card.closes("Withdrawn")
		again.closes("Withdrawn")
	})
	scenario(t, "sessions and use", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.say("/kiro sessions")
		w.next("Sessions", "shop work", "▸ blog").press("shop")
		w.say("one")
		w.say("/kiro use BLOG")
		w.say("two")
		w.say("/kiro use work")
		w.next("No single session matches")
		shop.got("one")
		blog.got("two")
	})
	scenario(t, "use of a project with no session", func(w *world) {
		w.shop()
		blog := w.openCode("/src/blog")
		w.say("/kiro use blog")
		w.say("one")
		blog.opened().got("one")
	})
	scenario(t, "new, with a task and from the gateway's hook", func(w *world) {
		old := w.shop()
		w.say("/kiro new one")
		old.o.opened().got("one")
		w.say("", func(in *state.Inbound) { in.Kind = state.Reset })
		w.next("Opened a new session in shop")
		w.say("two")
		old.o.opened().got("two")
		old.got()
	})
	scenario(t, "stop by name", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.say("/kiro stop shop")
		w.equal("which are busy", []bool{shop.Busy(), blog.Busy()}, []bool{false, true})
		w.sent("📋", 0)
	})
	scenario(t, "a stop is no task, so a full queue neither counts nor refuses it", func(w *world) {
		s := w.shop()
		w.crash()
		for range 100 {
			w.say("old")
		}
		w.wait(time.Hour)
		w.start()
		w.wait(time.Second)
		w.say("/kiro stop")
		w.equal("it is busy", s.Busy(), false)
		w.equal("the count of tasks", w.status().Tasks, 100)
	})
	scenario(t, "a stop follows the tasks before it, and keeps to its session", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.together(func() { w.say("/kiro new one"); w.say("/kiro stop"); w.say("/kiro use shop") })
		opened := blog.o.opened()
		opened.got("one")
		w.equal("which are busy", []bool{shop.Busy(), blog.Busy(), opened.Busy()}, []bool{true, true, false})
	})
	scenario(t, "a stop outlives a restart, but not an hour", func(w *world) {
		s := w.shop()
		s.o.disconnect()
		w.say("/kiro stop")
		w.restart()
		s.o.reconnect()
		w.next("Stopped shop")
		s.prompt()
		w.crash()
		w.say("/kiro stop")
		w.wait(time.Hour)
		w.start()
		w.next("/kiro stop was sent too long ago")
		w.equal("it is busy", s.Busy(), true)
	})
	scenario(t, "model and agent hold for the next task, across a restart", func(w *world) {
		s := w.shop()
		w.say("/kiro model")
		menu := w.next("The model for shop", "1/2")
		w.restart()
		menu.press("›")
		menu.becomes("2/2")
		menu.press("m11")
		menu.closes("uses acme/m11")
		w.say("/kiro agent plan")
		w.say("one")
		w.say("two")
		s.got("one", "two")
		w.equal("the choices", []string{s.prompts[0].Model, s.prompts[0].Mode, s.prompts[1].Model}, []string{"acme/m11", "plan", ""})
	})
	scenario(t, "OpenCode's own commands", func(w *world) {
		s := w.shop()
		w.say("/kiro run review the cart")
		w.say("/kiro commands")
		w.next("Run a command").press("/review")
		s.got("the cart", "")
		w.equal("the commands", s.prompts[0].Command+" "+s.prompts[1].Command, "review review")
	})
	scenario(t, "diff", func(w *world) {
		w.shop()
		w.say("/kiro diff")
		w.next("+changed in shop work")
	})
	scenario(t, "help, and an unknown command", func(w *world) {
		w.say("/kiro frobnicate")
		w.next("no OpenCode is connected", "Try /kiro_help")
		s := w.shop()
		w.say("/kiro help")
		w.next("/kiro_sessions — list the sessions")
		w.say("/kiro sesions")
		w.equal("the answer", w.next("sesions").text, "❔ There is no command sesions. Try /kiro_sessions")
		w.say("/start@other_bot")
		w.say("/kiro @types/node")
		w.sent("/kiro_help", 3)
		s.got()
	})
	scenario(t, "a tapped command works, or says what must follow it", func(w *world) {
		s := w.shop()
		w.say("/kiro_sessions")
		w.next("Sessions", "shop work")
		w.say("/kiro_get")
		w.next("Write PATH after it, such as /kiro get docs/plan.md")
		s.got()
	})
	scenario(t, "help names OpenClaw's assistant only behind a gateway", func(w *world) {
		for token, times := range map[string]int{"": 1, "7:own-bot": 0} {
			w.set(func(s *config.Settings) { s.TelegramToken = token })
			w.say("/kiro help")
			w.equal("mentions of /claw", strings.Count(w.next("/kiro_help").text, "/claw"), times)
		}
	})
	scenario(t, "a button that means nothing explains itself", func(w *world) {
		_, card := w.shop().carded("make")
		for _, data := range []string{"", "run:a2a2a2:0:0", "pick:x:0:0", "start:x:0:9"} {
			card.pressButton(state.Button{Data: data})
			w.next("no longer works")
		}
	})
	scenario(t, "mute holds reports, but no card or error", func(w *world) {
		s := w.shop()
		w.say("/kiro mute")
		s.finish("held")
		s.ended(state.Turn{Result: state.TurnFailed, Error: "boom"})
		w.restart()
		s.carded("make")
		w.next("❌ ERROR: boom")
		w.sent("📋", 0)
		w.say("/kiro unmute")
		w.next("📋", "held")
	})
}
