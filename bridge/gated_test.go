package bridge_test

import (
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func (s *session) held(tool, input, inside string) *request {
	return s.request(state.Request{Kind: tool, Gated: tool, Command: tool + " " + input, Behind: &state.Behind{Kind: state.KindBash, Command: inside}})
}

func TestGatedCalls(t *testing.T) {
	scenario(t, "the command inside raises the risk, and never lowers it", func(w *world) {
		s := w.shop()
		w.equal("the risk", s.held("runner", `{"command":"rm -rf a"}`, "rm -rf a").shown().Risk, "high")
		w.equal("the risk", s.held("runner", `{"command":"ls"}`, "ls").shown().Risk, "medium")
	})
	scenario(t, "a call that its plugin has refused is withdrawn", func(w *world) {
		s := w.shop()
		r := s.held("runner", "{}", "ls")
		card := w.next("🔴 RUN: runner {}")
		w.do(func() { r.listed = false; s.emit(state.Event{Kind: state.Retracted, Source: r.Source}) })
		card.closes("Withdrawn")
		w.equal("a later answer", w.keyboard(r, state.Once).Request.Outcome, state.Withdrawn)
		r.untouched()
	})
	scenario(t, "its denial does not undo a person's rejection of the call beside it", func(w *world) {
		w.rule(state.Deny, "npm install *", "Use pnpm.")
		s := w.shop()
		r, gated := s.ask("make all"), s.held("runner", "{}", "npm install x")
		w.next("🔴 RUN: make all")
		// OpenCode's rejection leaves a gated call alone, and the turn ends once that is over too.
		w.do(func() {
			r.listed = false
			s.emit(state.Event{Kind: state.Replied, Source: r.Source, Answer: &state.Answer{Decision: state.Reject}})
		})
		gated.ends(state.Reject)
		s.ended(state.Turn{Result: state.TurnRejected})
		s.got()
	})
	scenario(t, "a card never points to a dialog that OpenCode does not show", func(w *world) {
		w.set(func(s *config.Settings) { s.Lang = "zh" })
		w.shop().request(state.Request{Kind: "runner", Gated: "runner", Command: "runner {}\nrunner []", Rewritten: true, Unseen: "cut"})
		w.next("🔴 RUN: runner {}", "只能拒绝", "另一个插件改动了参数")
	})
}
