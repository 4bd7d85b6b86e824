package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestAnAnswerNamesItsRequest(t *testing.T) {
	scenario(t, "by a reply or by its id", func(w *world) {
		s := w.shop()
		one, _ := s.carded("make one")
		two, card := s.carded("make two")
		card.reply("run")
		two.ends(state.Once)
		one.untouched()
		w.say("REJECT " + strings.ToUpper(one.id()))
		one.ends(state.Reject)
	})
	scenario(t, "an id under another card names neither", func(w *world) {
		s := w.shop()
		one, _ := s.carded("make one")
		two, card := s.carded("make two")
		card.reply("RUN " + one.id())
		w.next("Which one?")
		one.untouched()
		two.untouched()
	})
	scenario(t, "an unknown id, or RUN with a condition, approves nothing and is no task", func(w *world) {
		r, card := w.shop().carded("make")
		w.say("RUN a2a2a")
		w.next("No request has the id")
		card.reply("RUN but only in staging")
		w.next("RUN takes no further words")
		r.untouched()
		r.s.got()
	})
	scenario(t, "run the tests is a task", func(w *world) {
		r, _ := w.shop().carded("make")
		w.say("run the tests")
		r.s.got("run the tests")
		r.untouched()
	})
	scenario(t, "a reply to a settled card does not move to the open one", func(w *world) {
		s := w.shop()
		old, card := s.carded("make one")
		old.dialog(state.Once)
		r, _ := s.carded("make two")
		w.wait(time.Minute)
		card.reply("RUN")
		w.next("already settled", "make one")
		r.untouched()
	})
}

func TestBareAnswer(t *testing.T) {
	asksWhich := func(w *world, open ...*request) {
		w.t.Helper()
		w.next("Which one?")
		for _, r := range open {
			r.untouched()
			r.s.got()
		}
	}
	scenario(t, "counts for the one open request, and then for the next", func(w *world) {
		s := w.shop()
		for _, command := range []string{"make one", "make two"} {
			r, _ := s.carded(command)
			w.say("RUN")
			r.ends(state.Once)
		}
	})
	scenario(t, "with none open is no task", func(w *world) {
		s := w.shop()
		w.say("RUN")
		w.next("No request is waiting")
		s.got()
	})
	scenario(t, "with two open", func(w *world) {
		s := w.shop()
		one, _ := s.carded("make one")
		two, _ := s.carded("make two")
		w.say("RUN")
		asksWhich(w, one, two)
	})
	scenario(t, "with a card under two seconds old", func(w *world) {
		r := w.shop().ask("make")
		w.wait(1900 * time.Millisecond)
		w.say("RUN")
		asksWhich(w, r)
	})
	scenario(t, "just after another was settled elsewhere", func(w *world) {
		s := w.shop()
		old, _ := s.carded("make one")
		old.dialog(state.Once)
		r, _ := s.carded("make two")
		w.wait(6 * time.Second)
		w.say("RUN")
		asksWhich(w, r)
		w.say("RUN")
		r.ends(state.Once)
	})
	scenario(t, "that arrives late stays with the request that was open", func(w *world) {
		s := w.shop()
		old, _ := s.carded("make one")
		late := w.say("RUN", byStranger)
		late.Key, late.User = "held up", owner
		w.wait(5 * time.Second)
		old.dialog(state.Once)
		r, _ := s.carded("make two")
		w.wait(time.Minute)
		w.redeliver(late)
		w.next("already settled", "make one")
		r.untouched()
	})
	scenario(t, "from before the card, whatever the clocks say", func(w *world) {
		s := w.shop()
		w.chat.skew = time.Hour
		late := w.say("RUN", byStranger)
		late.Key, late.User = "held up", owner
		r, _ := s.carded("make")
		w.redeliver(late)
		asksWhich(w, r)
	})
}
