package bridge_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func (w *world) notify(n state.Notice) state.NoticeResult {
	w.t.Helper()
	result, err := w.Notify(n)
	must(w.t, err)
	synctest.Wait()
	return result
}

// tell is a call of the MCP tool, which is not told its session.
func (s *session) tell(n state.Notice, patience time.Duration) <-chan state.NoticeResult {
	done := make(chan state.NoticeResult, 1)
	go func() {
		result, err := s.w.Tell(s.w.ctx, n, patience)
		if err != nil {
			s.w.t.Error(err)
		}
		done <- result
	}()
	synctest.Wait()
	s.w.do(func() {
		s.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "call", Status: "running", Notice: &n}})
	})
	return done
}

func TestNotices(t *testing.T) {
	confirm := state.Notice{Format: state.ConfirmRequest, Command: "rm -rf /", RiskLevel: "low"}
	scenario(t, "a risk that is followed by why still counts", func(w *world) {
		for _, level := range []string{"high (production)", "HIGH: production", "high，生产环境"} {
			result, err := w.Notify(state.Notice{Format: state.ConfirmRequest, Command: "ls", RiskLevel: level})
			must(w.t, err)
			w.equal("the risk for "+level, result.Request.Risk, "high")
		}
	})
	scenario(t, "none approves a request of OpenCode's", func(w *world) {
		r, _ := w.shop().carded("make")
		w.notify(state.Notice{Format: state.ConfirmReply, Action: "RUN", OriginalCommand: "make", UserID: "7", SessionID: r.s.ID})
		w.next("Reported by the agent")
		w.notify(state.Notice{Format: state.ConfirmRequest, Command: "make", SessionID: r.s.ID})
		w.next("Asked by the agent").press("RUN")
		r.untouched()
	})
	scenario(t, "an answer goes to the caller that waits", func(w *world) {
		shop, _ := w.shop(), w.project("blog")
		done := shop.tell(confirm, time.Minute)
		w.next("🔴 RUN: rm -rf /", "Risk: high", "shop work").press("REJECT")
		w.equal("the outcome", (<-done).Request.Outcome, state.Rejected)
		shop.got()
	})
	scenario(t, "or else to its session", func(w *world) {
		s := w.shop()
		<-s.tell(confirm, time.Minute)
		w.next("🔴").press("RUN")
		s.got(`[KiroHook] About the confirm_request for "rm -rf /": The person answered RUN: go ahead.`)
	})
	scenario(t, "a confirm_request that expires starts no turn, and does not make its session current", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.tell(confirm, time.Minute)
		card := w.next("🔴")
		w.restart()
		w.wait(time.Hour)
		card.closes("Expired")
		w.say("one")
		shop.got()
		blog.got("one")
	})
	scenario(t, "with no session the answer is only recorded", func(w *world) {
		s := w.shop()
		w.notify(confirm)
		card := w.next("only recorded")
		card.press("RUN")
		card.closes("You approved")
		s.got()
	})
	scenario(t, "a turn that reported itself gets no second report", func(w *world) {
		s := w.shop()
		w.equal("the status", (<-s.tell(state.Notice{Format: state.PhaseComplete, Content: "mine"}, 0)).Status, "delivered")
		s.finish("the same again")
		s.finish("the next turn")
		w.sent("📋", 2)
		w.sent("the same again", 0)
	})
	scenario(t, "a tool call learns the truth", func(w *world) {
		s, n := w.shop(), state.Notice{Format: state.ErrorNotice, Message: "boom"}
		w.refuse(func(state.Message) error { return &state.Fault{Trouble: state.Refused, Cause: "No"} })
		w.equal("the status when refused", (<-s.tell(n, 0)).Status, "failed")
		w.outage(true)
		w.equal("the status in an outage", (<-s.tell(n, 0)).Status, "queued")
		w.set(func(s *config.Settings) { s.Chat = state.Address{} })
		w.equal("the status with no chat", (<-s.tell(n, 0)).Status, "failed")
	})
	scenario(t, "through the gateway, once", func(w *world) {
		noticed := func(in *state.Inbound) { *in = state.Inbound{Key: in.Key, Kind: state.Noticed, Text: in.Text} }
		w.redeliver(w.say(`{"format":"error","message":"boom"}`, noticed))
		w.say(`{"format":`, noticed)
		w.sent("", 1)
		w.equal("the broken one", w.status().Received[0].State, state.DeliveryDropped)
	})
	scenario(t, "an unknown format is ignored", func(w *world) {
		w.equal("the result", w.notify(state.Notice{Format: "x"}), state.NoticeResult{Status: "ignored", Reason: "Unknown format"})
	})
	scenario(t, "past the limit they are refused", func(w *world) {
		w.set(func(s *config.Settings) { s.Chat = state.Address{} })
		for range 100 {
			w.notify(confirm)
		}
		_, err := w.Notify(confirm)
		w.equal("too many", errors.Is(err, state.ErrTooMany), true)
	})
}

func TestTokensStayHidden(t *testing.T) {
	scenario(t, "in the chat, the status and a transcript", func(w *world) {
		s := w.openCode("/src/shop").session("about " + token)
		s.prompt()
		s.request(state.Request{Kind: state.KindBash, Command: "echo " + token, Reason: token, Always: []string{token}, Targets: []string{token}})
		s.question(state.Question{Header: token, Text: token, Options: []state.Option{{Label: token, Description: token}}})
		w.notify(state.Notice{Format: state.ConfirmRequest, Command: token, Reason: token})
		w.notify(state.Notice{Format: state.ConfirmReply, Action: token, OriginalCommand: token, UserID: token})
		w.notify(state.Notice{Format: state.ErrorNotice, Message: token, ErrorType: token})
		w.say("/kiro diff")
		w.say("use " + token)
		other := s.o.session("other")
		other.finish(token)
		other.ended(state.Turn{Result: state.TurnFailed, Error: token, ErrorType: token})
		w.sent("", 9)
		lines, err := w.Transcript(w.ctx, s.ID, 10)
		must(w.t, err)
		shown, err := json.Marshal([]any{w.status(), lines})
		must(w.t, err)
		for _, p := range w.chat.posts {
			shown = fmt.Append(shown, p.first, p.offered)
		}
		if before, _, found := strings.Cut(string(shown), token); found {
			w.fail("the token is shown after %q", before[max(0, len(before)-100):])
		}
	})
}
