package bridge_test

import (
	"errors"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestOpenCodesListIsTheTruth(t *testing.T) {
	scenario(t, "a request from before the bridge gets one card", func(w *world) {
		s := w.shop()
		w.crash()
		r := s.ask("make")
		w.start()
		card := w.next("🔴 RUN: make")
		w.restart()
		w.sent("🔴", 1)
		card.press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "a lost connection settles nothing, and the answer waits", func(w *world) {
		r, card := w.shop().carded("make")
		r.o.disconnect()
		w.wait(5 * time.Minute)
		card.press("RUN")
		w.next("is stored")
		w.restart()
		w.equal("the outcome", r.shown().Outcome, state.Outcome(""))
		r.o.reconnect()
		r.ends(state.Once)
		card.closes("You approved")
	})
	scenario(t, "answered in the dialog while the bridge was down", func(w *world) {
		r, card := w.shop().carded("make")
		w.crash()
		r.dialog(state.Reject)
		card.press("RUN")
		w.start()
		card.closes("Rejected", "in OpenCode")
		r.untouched()
	})
	scenario(t, "gone from the list with no word why", func(w *world) {
		r, card := w.shop().carded("make")
		r.o.forgetful = true
		r.o.disconnect()
		r.dialog(state.Once)
		r.o.reconnect()
		card.closes("No longer open")
	})
	scenario(t, "a whole turn that nothing replays gets one report", func(w *world) {
		s := w.shop()
		s.o.forgetful = true
		w.crash()
		w.wait(time.Minute)
		s.finish("unheard")
		w.start()
		w.next("📋", "unheard")
		w.restart()
		w.sent("📋", 1)
	})
	scenario(t, "a turn from before the bridge knew its OpenCode gets none", func(w *world) {
		w.crash()
		s := w.shop()
		s.o.forgetful = true
		s.finish("old")
		w.wait(time.Minute)
		w.start()
		w.wait(time.Minute)
		w.restart()
		s.finish("new")
		w.next("📋", "new")
		w.sent("📋", 1)
	})
	scenario(t, "its turn is aborted", func(w *world) {
		r, card := w.shop().carded("make")
		r.s.abort()
		card.closes("Withdrawn")
		w.restart()
		w.sent("🔴", 1)
	})
	scenario(t, "its turn was aborted unheard, and it stays listed", func(w *world) {
		r, card := w.shop().carded("make")
		r.o.forgetful = true
		r.o.disconnect()
		r.s.abort()
		r.s.ask("make again")
		r.s.abort()
		card.press("RUN")
		r.o.reconnect()
		card.closes("Withdrawn", "had no effect")
		r.untouched()
		w.sent("🔴", 1)
	})
	scenario(t, "the end of an earlier turn, heard late, withdraws nothing", func(w *world) {
		s := w.shop()
		w.crash()
		s.finish("first")
		r := s.ask("make")
		late := s.o.kept
		s.o.kept = nil
		w.start()
		card := w.next("🔴")
		w.do(func() { s.emit(late[len(late)-1]) })
		w.next("📋", "first")
		card.press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "a reply that crosses an abort is confirmed, but did not run", func(w *world) {
		s := w.shop()
		w.crash()
		r := s.ask("make")
		w.start()
		card := w.next("🔴")
		w.do(func() { s.o.deaf = true })
		card.press("RUN")
		s.o.fails("list", "", errors.New("500 Internal Server Error"))
		s.abort()
		w.do(func() { r.decide(r.replies[0]) })
		card.closes("No longer open")
	})
	scenario(t, "nor did it if a listing saw the abort first", func(w *world) {
		r, card := w.shop().carded("make")
		w.do(func() { r.o.deaf = true })
		card.press("RUN")
		turn := state.Turn{ID: "msg", Result: state.TurnAborted}
		w.do(func() { r.listed, r.aborted, r.s.State, r.s.last = false, true, state.Idle, turn })
		w.eventually("the listing", func() bool { return w.status().Sessions[0].State == state.Idle })
		w.do(func() { r.s.emit(state.Event{Kind: state.TurnEnded, Turn: &turn}); r.decide(r.replies[0]) })
		card.closes("Withdrawn")
	})
	scenario(t, "its OpenCode exits", func(w *world) {
		r, card := w.shop().carded("make")
		other, _ := w.project("blog").carded("hugo")
		r.o.exit()
		card.closes("Withdrawn")
		w.next("exited in the middle of a turn", "shop")
		w.equal("the other's outcome", other.shown().Outcome, state.Outcome(""))
		w.equal("the count of OpenCodes", len(w.status().Agents), 1)
	})
	scenario(t, "a command that ran just before the exit is not said to have had no effect", func(w *world) {
		r, card := w.shop().carded("make")
		w.do(func() { r.o.deaf = true })
		card.press("RUN")
		r.o.disconnect()
		r.dialog(state.Once)
		r.o.exit()
		card.closes("did not say whether it ran")
	})
	scenario(t, "another OpenCode's turn in its session ends, and it stays", func(w *world) {
		r, card := w.shop().carded("make")
		twin := w.openCode("/src/shop")
		w.do(func() { r.s.o = twin })
		r.s.finish("the twin is done")
		w.next("📋", "the twin is done")
		w.wait(time.Minute)
		w.equal("the session's state", w.status().Sessions[0].State, state.Waiting)
		twin.exit()
		w.wait(time.Minute)
		card.press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "its session is deleted", func(w *world) {
		r, card := w.shop().carded("make")
		r.s.remove()
		card.closes("Withdrawn")
	})
	scenario(t, "a listing that fails is tried again", func(w *world) {
		s := w.shop()
		s.o.disconnect()
		s.ask("make")
		s.o.fails("list", "", errors.New("500 Internal Server Error"))
		s.o.reconnect()
		w.sent("🔴", 0)
		s.o.fails("", "", nil)
		w.next("🔴")
	})
	scenario(t, "malformed and repeated events are skipped", func(w *world) {
		r, _ := w.shop().carded("make")
		for _, kind := range []state.EventKind{state.SessionSeen, state.TurnEnded, state.ToolCalled, state.Asked, state.Replied, "new"} {
			w.do(func() { r.s.emit(state.Event{Kind: kind}) })
		}
		w.do(func() { r.s.emit(state.Event{Kind: state.Asked, Request: &r.Request}) })
		w.sent("", 1)
	})
}
