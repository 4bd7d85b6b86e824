package bridge_test

import (
	"testing"
	"time"

	"kirohook/bridge/state"
)

// halted stops a session's work from the chat.
func (s *session) halted() {
	s.w.say("/kiro stop")
	s.w.next("⏹ Stopped")
}

func TestNothingIsApprovedWhileAStopIsOnItsWay(t *testing.T) {
	scenario(t, "by an answer that came after the stop", func(w *world) {
		s := w.shop()
		r := s.inBackground().held("runner", "{}", "ls")
		card := w.next("🔴 RUN: runner {}")
		// The stop waits behind a task, which OpenCode is slow to take.
		w.slowly("prompt", func() {
			w.say("one more thing")
			w.say("/kiro stop")
			card.press("RUN")
			w.wait(time.Second)
		})
		w.next("⏹ Stopped")
		w.equal("the decision", r.decision, state.Decision(""))
		card.closes("Withdrawn")
	})
	scenario(t, "by a rule, in a turn that a plugin began after the stop", func(w *world) {
		w.rule(state.Allow, "make *", "")
		s := w.shop()
		s.halted()
		var r *request
		w.slowly("abort", func() {
			s.promptedOn()
			r = s.ask("make all")
			w.wait(time.Second)
		})
		w.wait(time.Second)
		w.equal("it runs", s.Busy(), false)
		w.equal("the decision", r.decision, state.Decision(""))
	})
}

func TestAStopDoesNotOutliveThePersonsNextTask(t *testing.T) {
	scenario(t, "that was typed while the bridge was down", func(w *world) {
		s := w.shop()
		s.o.forgetful = true
		s.halted()
		w.crash()
		s.prompt()
		w.start()
		w.wait(5 * time.Second)
		child := s.subagent()
		w.wait(time.Second)
		w.equal("its subagent runs", child.Busy(), true)
	})
	scenario(t, "that joins a turn which a plugin has just begun", func(w *world) {
		s := w.shop()
		s.halted()
		w.slowly("prompt", func() {
			w.say("use pnpm instead")
			s.promptedOn()
		})
		s.got("use pnpm instead")
		w.equal("it runs", s.Busy(), true)
		s.shows(state.Working)
		s.finish("Done with pnpm")
		w.sent("Done with pnpm", 1)
	})
}
