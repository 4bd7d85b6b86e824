package bridge_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestDelivery(t *testing.T) {
	scenario(t, "a refused card is sent anew when it is named, or in place of its reminder", func(w *world) {
		w.set(func(s *config.Settings) { s.Remind = 10 * time.Minute })
		s := w.shop()
		w.refuse(func(state.Message) error { return &state.Fault{Trouble: state.Refused, Cause: "Bad Request"} })
		named := s.ask("make one")
		s.ask("make two")
		w.wait(10 * time.Second)
		w.refuse(nil)
		w.say("RUN " + named.id())
		w.next("🔴 RUN: make one")
		named.untouched()
		w.wait(10 * time.Minute)
		w.next("🔴 RUN: make two")
	})
	scenario(t, "an outage is shown, the keyboard works, and the card follows", func(w *world) {
		s := w.shop()
		w.refuse(func(state.Message) error {
			return &state.Fault{Trouble: state.LinkDown, Route: "telegram", Cause: "The token is wrong", Fix: "Set it"}
		})
		settled := s.ask("make one")
		s.ask("make two")
		w.wait(15 * time.Second)
		w.equal("the cause", w.link("telegram").Cause, "The token is wrong")
		w.keyboard(settled, state.Once)
		w.refuse(nil)
		w.wait(20 * time.Second)
		w.equal("the count of cards", len(w.matching("make two")), 1)
		w.sent("make one", 0)
		w.equal("the health", w.link("telegram").Health, state.Up)
	})
	scenario(t, "cards, then outcomes, then reports, each in order, across a crash", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.outage(true)
		blog.finish("first report")
		blog.finish("second report")
		shop.ask("first card")
		w.wait(10 * time.Second)
		shop.ask("second card")
		w.restart()
		w.outage(false)
		w.say("/kiro help")
		var last int64
		for _, text := range []string{"first card", "second card", "/kiro_help", "first report", "second report"} {
			id := w.next(text).id
			w.equal(text+" is in its place", id > last, true)
			last = id
		}
	})
	scenario(t, "a change that cannot be stored sends nothing, and is not lost", func(w *world) {
		s := w.shop()
		r, card := s.carded("make one")
		w.diskFull.Store(true)
		s.ask("make two")
		card.press("RUN")
		_, err := w.Answer(w.ctx, r.id(), state.Answer{Decision: state.Reject})
		w.refused(err, "the disk is full")
		w.sent("", 1)
		w.equal("the count waiting", len(w.status().Pending), 1)
		r.untouched()
		w.diskFull.Store(false)
		r.ends(state.Once)
		w.sent("make two", 1)
	})
	scenario(t, "a card whose sending seemed to fail works, and closes", func(w *world) {
		s := w.shop()
		w.resultsLost.Store(true)
		r := s.ask("make")
		w.resultsLost.Store(false)
		first, second := w.next("🔴"), w.next("🔴")
		first.press("RUN")
		r.ends(state.Once)
		first.closes("You approved")
		second.closes("You approved")
	})
	scenario(t, "the dashboard can read, retry and drop one", func(w *world) {
		w.refuse(func(state.Message) error { return &state.Fault{Trouble: state.Refused, Cause: "No"} })
		w.notify(state.Notice{Format: state.ErrorNotice, Message: "kept"})
		w.notify(state.Notice{Format: state.ErrorNotice, Message: "dropped"})
		w.wait(time.Minute)
		w.refuse(nil)
		list := slices.DeleteFunc(w.status().Deliveries, func(d state.Delivery) bool { return d.State != state.DeliveryFailed })
		whole, err := w.Delivery(list[1].ID)
		must(w.t, err)
		w.equal("the failed delivery", []any{whole.State, whole.Text}, []any{state.DeliveryFailed, "❌ ERROR: kept\n\nType: unknown"})
		_, err = w.Drop(list[0].ID)
		must(w.t, err)
		_, err = w.Retry(list[1].ID)
		must(w.t, err)
		w.sent("", 1)
		_, err = w.Retry(list[1].ID)
		w.refused(err, "nothing to retry")
	})
	scenario(t, "with no chat the dashboard works alone, and a new chat gets the open cards", func(w *world) {
		w.set(func(s *config.Settings) { s.Chat = state.Address{} })
		w.equal("the warning", w.link("chat").Health, state.Down)
		s := w.shop()
		w.equal("the verdict", w.keyboard(s.ask("make one"), state.Once).Text, "Approved.")
		s.ask("make two")
		w.set(func(s *config.Settings) { s.Chat.Chat = group })
		w.next("make two")
		w.sent("", 1)
	})
	scenario(t, "after a damaged database, an open request gets a card that works", func(w *world) {
		r, old := w.shop().carded("make")
		w.crash()
		must(w.t, os.WriteFile(w.path, []byte("this is no database, and is long enough to show it"), 0o600))
		w.start()
		card := w.next("🔴")
		old.press("RUN")
		w.next("no longer works")
		card.press("RUN")
		r.ends(state.Once)
		w.equal("the warning", w.link("database").Health, state.Limited)
	})
	scenario(t, "history is kept as long as the setting says", func(w *world) {
		w.set(func(s *config.Settings) { s.Retention = 3 * time.Hour })
		s := w.shop()
		s.ask("make old").dialog(state.Once)
		w.wait(3 * time.Hour)
		s.ask("make new").dialog(state.Once)
		w.wait(2 * time.Hour)
		_, old := w.known("make old")
		_, recent := w.known("make new")
		w.equal("which are kept", []bool{old, recent}, []bool{false, true})
	})
}
