package bridge_test

import (
	"context"
	"errors"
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
	scenario(t, "a folder with no OpenCode gets no session in another's", func(w *world) {
		o := w.openCode("/src/shop")
		_, err := w.Open(w.ctx, "/src/other")
		w.refused(err, "no OpenCode works in /src/other: start one there")
		_, err = w.Choices(w.ctx, "/src/other")
		w.refused(err, "no OpenCode works in /src/other")
		_, err = w.Load(w.ctx, "ses_old", "/src/other")
		w.refused(err, "no OpenCode works in /src/other")
		w.equal("a session was opened", o.lastOpened != nil, false)
		_, err = w.Send(w.ctx, state.Task{Text: "one", Directory: "/src/other"})
		must(w.t, err)
		o.opened().got("one")
	})
	scenario(t, "a session is not loaded from another project's folder", func(w *world) {
		shop := w.shop()
		w.project("blog")
		_, err := w.Load(w.ctx, shop.ID, "/src/blog")
		w.refused(err, "that session works in /src/shop")
		_, err = w.Load(w.ctx, shop.ID, "/src/shop/api")
		must(w.t, err)
	})
	scenario(t, "a task whose caller lost its bridge does not run after the restart", func(w *world) {
		s := w.idleShop()
		w.do(func() { s.o.refuse = func(string, string) error { return errTimeout } })
		first := w.life
		first.workers.Go(func() { _, _ = first.Send(first.ctx, state.Task{Text: "one", Session: s.ID}) })
		w.wait(time.Second)
		w.crash()
		w.do(func() { s.o.refuse = nil })
		w.start()
		s.got()
	})
	scenario(t, "a task keeps its place behind the chat's, and is tried again like them", func(w *world) {
		s := w.idleShop()
		failures := 0
		w.do(func() {
			s.o.refuse = func(call, _ string) error {
				if failures++; call == "prompt" && failures%2 == 1 {
					return errors.New("500 Internal Server Error")
				}
				return nil
			}
		})
		w.say("one")
		sent, err := w.Send(w.ctx, state.Task{Text: "two", Directory: "/src/shop"})
		must(w.t, err)
		w.equal("where it went", []any{sent.Session.ID, sent.Queued}, []any{s.ID, true})
		s.got("one", "two")
		w.sent("📨", 1)
	})
	scenario(t, "a task that fails is its caller's to hear of, and never runs later", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", errors.New("500 Internal Server Error"))
		_, err := w.Send(w.ctx, state.Task{Text: "one", Session: s.ID})
		w.refused(err, "500 Internal Server Error")
		s.o.fails("", "", nil)
		s.got()
		w.sent("", 0)
	})
	scenario(t, "a task whose caller leaves before its first try is taken back", func(w *world) {
		other := w.idleShop()
		s := other.o.session("second")
		s.o.fails("prompt", "one", errors.New("500 Internal Server Error"))
		w.say("one")
		impatient, cancel := context.WithTimeout(w.ctx, time.Second)
		defer cancel()
		_, err := w.Send(impatient, state.Task{Text: "two", Session: s.ID})
		w.refused(err, "deadline")
		s.got()
	})
	scenario(t, "a task whose caller leaves between its tries is taken back", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", errors.New("500 Internal Server Error"))
		impatient, cancel := context.WithTimeout(w.ctx, time.Second)
		defer cancel()
		_, err := w.Send(impatient, state.Task{Text: "one", Session: s.ID})
		w.refused(err, "deadline")
		s.o.fails("", "", nil)
		s.got()
	})
	scenario(t, "a task for a folder passes one that waits for a project to be opened", func(w *world) {
		o := w.openCode("")
		o.fails("open", "", &state.ProjectsError{})
		w.say("one")
		ctx, cancel := context.WithTimeout(w.ctx, time.Minute)
		defer cancel()
		_, err := w.Send(ctx, state.Task{Text: "two", Directory: "/src/shop"})
		must(w.t, err)
		o.opened().got("two")
		w.equal("the count of tasks", w.status().Tasks, 1)
	})
	scenario(t, "a folder's connected OpenCode is used while the owner of its last session is silent", func(w *world) {
		s := w.shop()
		s.o.disconnect()
		w.wait(time.Minute)
		second := w.openCode("/src/shop")
		_, err := w.Choices(w.ctx, "/src/shop")
		must(w.t, err)
		_, err = w.Send(w.ctx, state.Task{Text: "one", Directory: "/src/shop"})
		must(w.t, err)
		second.opened().got("one")
	})
	scenario(t, "a call that names no folder goes to the only OpenCode, and picks none of several", func(w *world) {
		shop := w.openCode("/src/shop")
		_, err := w.Open(w.ctx, "")
		must(w.t, err)
		w.openCode("/src/blog")
		_, err = w.Send(w.ctx, state.Task{Text: "one"})
		w.refused(err, "/src/blog or /src/shop")
		shop.opened().got()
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
	scenario(t, "the status line counts a broken OpenCode as trouble while it is connected", func(w *world) {
		trouble := func() int {
			summary, err := w.Summary()
			must(w.t, err)
			return summary.Trouble
		}
		o := w.shop().o
		o.disconnect()
		w.do(func() { o.info.Broken = true })
		o.reconnect()
		w.equal("the trouble", trouble(), 1)
		o.disconnect()
		w.equal("the trouble once it has left", trouble(), 0)
	})
	scenario(t, "it is needed awake while an OpenCode is connected, if the setting says so", func(w *world) {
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
		w.equal("the need after it", needed(), true)
		s.o.disconnect()
		w.equal("the need while it may come back", needed(), true)
		w.equal("the end of the need once it has not", w.AwaitNeed(w.ctx, true), true)
	})
}
