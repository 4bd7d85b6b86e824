package bridge_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestATaskRunsOnce(t *testing.T) {
	scenario(t, "handed over again after a restart, keeping model and mode", func(w *world) {
		s := w.shop()
		in := w.say("one")
		w.restart()
		w.redeliver(in)
		s.got("one")
		w.equal("the model and mode", s.prompts[0].Model+s.prompts[0].Mode, "")
	})
	scenario(t, "it is not confirmed until it is stored", func(w *world) {
		s := w.shop()
		w.diskFull.Store(true)
		w.say("one")
		s.got()
		w.equal("the database's health", w.link("database").Health, state.Down)
		w.crash()
		w.diskFull.Store(false)
		w.start()
		s.got("one")
	})
	scenario(t, "a try with an unknown result is repeated in the same session", func(w *world) {
		o := w.openCode("/src/shop")
		o.fails("open", "/src/shop", errors.New("500 Internal Server Error"))
		w.say("one")
		first := o.session("first")
		first.prompt()
		w.resultsLost.Store(true)
		w.eventually("a try", func() bool { return len(first.prompts) > 0 })
		second := o.session("second")
		second.prompt()
		w.resultsLost.Store(false)
		first.got("one")
		second.got()
	})
	scenario(t, "with no OpenCode it waits, and the chat is told once", func(w *world) {
		w.say("one")
		w.restart()
		w.sent("The task is stored", 1)
		w.openCode("/src/shop").opened().got("one")
	})
	scenario(t, "a stale one asks first", func(w *world) {
		s := w.shop()
		w.crash()
		w.say("wanted")
		w.say("unwanted")
		w.wait(16 * time.Minute)
		w.start()
		wanted, unwanted := w.next("Start it now?\nwanted"), w.next("Start it now?\nunwanted")
		s.got()
		unwanted.press("Drop")
		wanted.press("Start")
		wanted.press("Start")
		s.got("wanted")
		w.equal("the count of tasks", w.status().Tasks, 0)
	})
	scenario(t, "they keep their order when an OpenCode that was out of reach is replaced", func(w *world) {
		old := w.openCode("/src/shop")
		old.disconnect()
		w.say("one")
		w.wait(10 * time.Second)
		w.say("two")
		old.exit()
		w.openCode("/src/shop").opened().got("one", "two")
	})
	scenario(t, "one that no OpenCode takes for a week is dropped, and the chat is told", func(w *world) {
		w.say("one")
		w.wait(7*24*time.Hour + time.Hour)
		w.next("Task dropped: one")
		w.equal("the count of tasks", w.status().Tasks, 0)
	})
	scenario(t, "one that OpenCode refuses is reported", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", fmt.Errorf("no such model: %w", state.ErrRefused))
		w.say("one")
		w.say("two")
		w.next("did not work", "no such model")
		s.got("two")
	})
	scenario(t, "one that gets HTTP 500 is set aside with the cause, and the next goes on", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", errors.New("500 Internal Server Error: the database is locked"))
		w.say("one")
		w.say("two")
		stuck := w.next("did not take this task: 500 Internal Server Error: the database is locked", "one")
		s.got("two")
		w.sent("not running", 0)
		s.o.fails("", "", nil)
		stuck.press("Start")
		s.got("two", "one")
	})
	scenario(t, "one that OpenCode took without saying so is not given again by its button", func(w *world) {
		s := w.idleShop()
		w.resultsLost.Store(true)
		w.say("one")
		w.wait(10 * time.Second)
		w.resultsLost.Store(false)
		w.next("did not take this task: no reply in time").press("Start")
		s.got("one")
	})
	scenario(t, "one waits, with the cause, while its OpenCode has no project open", func(w *world) {
		o := w.openCode("")
		o.fails("open", "", &state.ProjectsError{})
		w.say("one")
		w.sent("cannot start yet", 1)
		o.fails("", "", nil)
		o.opened().got("one")
	})
	scenario(t, "one that keeps failing does not hold up a stop", func(w *world) {
		s := w.shop()
		_, card := s.carded("make one")
		s.o.fails("prompt", "one", errors.New("500 Internal Server Error"))
		w.say("one")
		w.say("/kiro stop")
		card.closes("Withdrawn")
	})
	scenario(t, "a rejection under a message that we do not know is no task", func(w *world) {
		s := w.shop()
		r, _ := s.carded("make one")
		w.say("REJECT use pnpm", func(in *state.Inbound) { in.ReplyTo = 9999 })
		w.next("Which one?")
		r.untouched()
		s.got()
	})
	scenario(t, "a text that Telegram split", func(w *world) {
		s := w.shop()
		full, most := strings.Repeat("a", 4096), strings.Repeat("b", 3000)
		w.say(full)
		w.say(most)
		w.say("end")
		w.say("another")
		s.got(full+most+"\nend", "another")
	})
	scenario(t, "an album", func(w *world) {
		s := w.shop()
		photo := func(in *state.Inbound) { in.Album, in.Files = "x", []state.File{{Name: "a.png", Data: []byte("png")}} }
		w.say("look", photo)
		w.say("", photo)
		s.got("look")
		w.equal("the count of files", len(s.prompts[0].Files), 2)
	})
	scenario(t, "a lost attachment and an edit are none", func(w *world) {
		s := w.shop()
		w.say("look", func(in *state.Inbound) { in.Problem = "it is over 20 MB" })
		w.next("could not be fetched", "over 20 MB")
		w.say("changed", edited)
		s.got()
	})
	scenario(t, "past the limit it is refused", func(w *world) {
		for i := range 101 {
			w.say(fmt.Sprint("task ", i))
		}
		w.wait(10 * time.Minute)
		w.next("100 tasks are waiting already")
		w.equal("the count of tasks", w.status().Tasks, 100)
	})
}
