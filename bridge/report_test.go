package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestOneReportForEachTurn(t *testing.T) {
	scenario(t, "however often its end is heard of", func(w *world) {
		s := w.shop()
		s.ended(state.Turn{Result: state.TurnFinished, Reply: "All **done**", Took: time.Minute, Cost: 0.5, Files: []state.FileChange{{Path: "a.go", Added: 2}}})
		w.equal("it is silent", w.next("📋 PHASE_COMPLETE: shop work", "All done", "a.go +2", "1m · $0.50").Silent, false)
		w.restart()
		w.do(func() {
			s.emit(state.Event{Kind: state.TurnStarted})
			s.emit(state.Event{Kind: state.TurnEnded, Turn: &s.last})
		})
		w.sent("", 1)
		w.equal("the state", w.status().Sessions[0].State, state.Idle)
	})
	scenario(t, "that ended while the bridge was down", func(w *world) {
		s := w.shop()
		s.o.forgetful = true
		w.crash()
		s.finish("done")
		w.start()
		w.sent("📋", 1)
	})
	scenario(t, "none for a subagent, an abort or a plain rejection", func(w *world) {
		s := w.shop()
		s.subagent().finish("found it")
		s.subagent().ended(state.Turn{Result: state.TurnFailed, Error: "boom"})
		s.abort()
		_, card := s.carded("make")
		card.press("REJECT")
		w.sent("", 1)
	})
	scenario(t, "a failed turn gives one error", func(w *world) {
		w.shop().ended(state.Turn{Result: state.TurnFailed, Error: "boom", ErrorType: "APIError"})
		w.next("❌ ERROR: boom\n\nType: APIError")
		w.sent("", 1)
		w.equal("the state", w.status().Sessions[0].State, state.Failed)
	})
	scenario(t, "after a long outage cards come first, and old reports as one", func(w *world) {
		s := w.shop()
		w.outage(true)
		for _, reply := range []string{"alpha", "beta", "gamma"} {
			s.finish(reply)
			w.wait(6 * time.Minute)
		}
		s.ask("make")
		w.outage(false)
		w.sent("", 2)
		w.equal("the card is first", w.next("🔴").id, int64(1))
		digest := w.next("3 reports", "alpha", "beta", "gamma").first
		w.equal("they are in order", strings.Index(digest, "alpha") < strings.Index(digest, "beta") && strings.Index(digest, "beta") < strings.Index(digest, "gamma"), true)
	})
}

func TestQuiet(t *testing.T) {
	scenario(t, "one reminder, under the card", func(w *world) {
		w.set(func(s *config.Settings) { s.Remind = 10 * time.Minute })
		s := w.shop()
		_, card := s.carded("make one")
		answered, _ := s.carded("make two")
		answered.dialog(state.Once)
		w.sent("⏰", 0)
		w.restart()
		w.wait(time.Hour)
		w.equal("what it replies to", w.next("⏰ Still waiting after 10m", "make one").ReplyTo, card.id)
		w.sent("⏰", 1)
	})
	scenario(t, "an answer at the desk does not buzz the phone", func(w *world) {
		w.set(func(s *config.Settings) { s.DeskDelay = 10 * time.Second })
		w.atDesk.Store(true)
		s := w.shop()
		r := s.ask("make one")
		w.wait(9 * time.Second)
		w.keyboard(r, state.Once)
		w.sent("", 0)
		asked := time.Now()
		s.ask("make two")
		w.equal("the delay", w.next("make two").at.Sub(asked), 10*time.Second)
		w.atDesk.Store(false)
		s.ask("make three")
		w.equal("the count of cards", len(w.matching("🔴")), 2)
	})
	scenario(t, "a long turn keeps one silent message up to date", func(w *world) {
		w.set(func(s *config.Settings) { s.Progress = time.Minute })
		s := w.shop()
		progress := w.next("⏳ Working for 1m")
		w.equal("it is silent", progress.Silent, true)
		w.do(func() {
			s.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "call", Name: "bash", Subject: "go test", Status: "running"}})
		})
		w.restart()
		progress.becomes("Working for 2m")
		s.finish("done")
		w.eventually("the progress message is removed", func() bool { return progress.removed })
		w.sent("", 2)
	})
	scenario(t, "progress rests while a request waits, and goes on after it", func(w *world) {
		w.set(func(s *config.Settings) { s.Progress = time.Minute })
		s := w.shop()
		progress := w.next("⏳ Working for 1m")
		r, _ := s.carded("make")
		w.wait(time.Minute)
		writes := w.writes.Load()
		w.wait(50 * time.Minute)
		w.equal("the count of writes while it waits", w.writes.Load()-writes, int64(0))
		r.dialog(state.Once)
		progress.becomes("Working for 52m")
	})
	scenario(t, "progress that hangs does not delay a card", func(w *world) {
		w.set(func(s *config.Settings) { s.Progress = time.Minute })
		w.do(func() { w.chat.hang = func(m state.Message) bool { return strings.Contains(m.HTML, "⏳") } })
		s := w.shop()
		w.wait(61 * time.Second)
		s.ask("make")
		w.equal("the count of cards", len(w.matching("🔴")), 1)
	})
}

func TestTopics(t *testing.T) {
	scenario(t, "one for each project, with the main chat to fall back on", func(w *world) {
		w.set(func(s *config.Settings) { s.Topics = true })
		shop, blog := w.shop(), w.project("blog")
		_, first := shop.carded("make one")
		blog.carded("hugo")
		w.restart()
		_, second := shop.carded("make two")
		w.equal("the topics", w.chat.topics, []string{"shop", "blog"})
		w.equal("the cards' topics", []int64{first.To.Topic, second.To.Topic}, []int64{1001, 1001})
		w.do(func() { w.chat.closed = []int64{1001} })
		r, third := shop.carded("make three")
		w.equal("the topic once it is closed", third.To.Topic, int64(0))
		third.reply("RUN")
		r.ends(state.Once)
	})
	scenario(t, "a topic that cannot be made costs no card", func(w *world) {
		w.set(func(s *config.Settings) { s.Topics = true })
		w.refuse(func(m state.Message) error {
			if m.NewTopic != "" {
				return &state.Fault{Trouble: state.LinkDown, Cause: "Not enough rights"}
			}
			return nil
		})
		_, card := w.shop().carded("make")
		w.equal("the topic", card.To.Topic, int64(0))
	})
	scenario(t, "an outage does not cost a project its topic", func(w *world) {
		w.set(func(s *config.Settings) { s.Topics = true })
		w.outage(true)
		w.shop().ask("make")
		w.wait(5 * time.Minute)
		w.outage(false)
		w.equal("the topic", w.next("🔴").To.Topic, int64(1001))
	})
	scenario(t, "with one topic set, the others are not ours", func(w *world) {
		w.set(func(s *config.Settings) { s.Chat.Topic = 5 })
		s := w.shop()
		w.say("ours", inTopic(5))
		w.say("chatter", inTopic(6))
		s.got("ours")
	})
}
