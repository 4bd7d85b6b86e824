package bridge_test

import (
	"testing"

	"kirohook/bridge/state"
)

func TestFollow(t *testing.T) {
	kinds := func(events <-chan state.Event) (got []state.EventKind) {
		for len(events) > 0 {
			got = append(got, (<-events).Kind)
		}
		return got
	}
	scenario(t, "a follower gets its session's events", func(w *world) {
		s := w.shop()
		events, err := w.Follow(w.ctx, s.ID)
		must(w.t, err)
		w.equal("streaming", s.o.streaming, true)
		s.o.session("other").finish("other")
		w.do(func() { s.emit(state.Event{Kind: state.Said, Text: "hi"}) })
		s.finish("done")
		w.equal("the events", kinds(events), []state.EventKind{state.Said, state.TurnEnded})
	})
	scenario(t, "the end of a turn reaches it once, even if a listing saw it first", func(w *world) {
		r, card := w.shop().carded("make")
		events, err := w.Follow(w.ctx, r.s.ID)
		must(w.t, err)
		w.do(func() {
			r.o.deaf, r.listed = true, false
			r.s.State, r.s.last = state.Idle, state.Turn{ID: "msg", Result: state.TurnFinished}
		})
		card.press("RUN")
		w.next("📋")
		w.do(func() { r.s.emit(state.Event{Kind: state.TurnEnded, Turn: &r.s.last}) })
		w.equal("the events", kinds(events), []state.EventKind{state.TurnEnded})
	})
	scenario(t, "one that stops reading is cut off, and holds up nothing", func(w *world) {
		s := w.shop()
		events, err := w.Follow(w.ctx, s.ID)
		must(w.t, err)
		for range cap(events) + 1 {
			s.o.conn.events <- state.Event{Kind: state.Said, Session: s.ID, Text: "more"}
		}
		s.carded("make")
		w.equal("streaming", s.o.streaming, false)
	})
}
