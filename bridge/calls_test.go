package bridge_test

import (
	"context"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestCallsFromTheKeyboard(t *testing.T) {
	scenario(t, "a session is opened, given a model, a task and a stop", func(w *world) {
		o := w.openCode("/src/shop")
		opened, err := w.Open(w.ctx, "/src/shop/cart")
		must(w.t, err)
		_, err = w.Choose(opened.ID, "acme/m01", "")
		must(w.t, err)
		chosen, err := w.Choose(opened.ID, "", "plan")
		must(w.t, err)
		w.equal("what is chosen", []string{chosen.Model, chosen.Mode}, []string{"acme/m01", "plan"})
		_, err = w.Send(w.ctx, state.Task{Text: "one", Session: opened.ID})
		must(w.t, err)
		s := o.opened()
		s.got("one")
		w.equal("what the task ran with", []string{s.prompts[0].Model, s.prompts[0].Mode}, []string{"acme/m01", "plan"})
		_, err = w.Stop(w.ctx, opened.ID)
		must(w.t, err)
		w.equal("the turn's result", s.last.Result, state.TurnAborted)
	})
	scenario(t, "a session that the bridge has not seen is loaded from its folder", func(w *world) {
		o := w.openCode("/src/shop")
		var old *session
		w.do(func() { old = o.add(state.Session{Title: "old work", Directory: "/src/shop"}) })
		loaded, err := w.Load(w.ctx, old.ID, "/src/shop")
		must(w.t, err)
		w.equal("its title", loaded.Title, "old work")
		_, err = w.Load(w.ctx, "ses_none", "/src/shop")
		w.refused(err, "has no session")
	})
	scenario(t, "what cannot be done says why", func(w *world) {
		_, err := w.Send(w.ctx, state.Task{Text: "one", Directory: "/src/shop"})
		w.refused(err, "no OpenCode is connected")
		s := w.shop()
		_, err = w.Send(w.ctx, state.Task{Text: " \n", Session: s.ID})
		w.refused(err, "is empty")
		_, err = w.Choose("ses_none", "acme/m01", "")
		w.refused(err, "no session")
		s.o.disconnect()
		_, err = w.Stop(w.ctx, s.ID)
		w.refused(err, "no OpenCode is connected")
	})
}

func TestWhatTheMachineIsTold(t *testing.T) {
	scenario(t, "the status line counts what waits, what is risky and what works", func(w *world) {
		shop, _ := w.shop(), w.project("blog")
		shop.ask("ls")
		shop.ask("rm -rf /")
		w.outage(true)
		summary, err := w.Summary()
		must(w.t, err)
		w.equal("the summary", summary, state.Summary{Waiting: 2, High: 1, Working: 1, Trouble: 1})
	})
	scenario(t, "it is needed awake while a turn runs, if the setting says so", func(w *world) {
		needed := func() bool {
			ctx, cancel := context.WithTimeout(w.ctx, time.Second)
			defer cancel()
			return w.AwaitNeed(ctx, false)
		}
		s := w.shop()
		w.equal("the need with the setting off", needed(), false)
		w.set(func(s *config.Settings) { s.KeepAwake = true })
		w.equal("the need during a turn", needed(), true)
		s.finish("done")
		w.equal("the need after it", needed(), false)
	})
}
