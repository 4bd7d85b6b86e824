package bridge_test

import (
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

// breakFlush has each flush fail, while SQLite goes on writing to the journal that it has open.
func (w *world) breakFlush() (mend func()) {
	journal := w.path + "-wal"
	must(w.t, os.Rename(journal, journal+".real"))
	must(w.t, os.Mkdir(journal, 0o700))
	return func() {
		must(w.t, os.Remove(journal))
		must(w.t, os.Rename(journal+".real", journal))
	}
}

func TestAChangeIsWhole(t *testing.T) {
	scenario(t, "input whose flush fails is not confirmed, and is still handled once", func(w *world) {
		s := w.idleShop()
		mend := w.breakFlush()
		w.say("one")
		w.wait(time.Minute)
		w.equal("the count of unconfirmed messages", len(w.chat.unconfirmed), 1)
		w.equal("the database's health", w.link("database").Health, state.Down)
		_, err := w.Notify(state.Notice{Format: state.ErrorNotice, Message: "boom"})
		w.refused(err, "could not be flushed")
		mend()
		s.got("one")
		w.equal("the count of unconfirmed messages", len(w.chat.unconfirmed), 0)
		w.equal("the database's health", w.link("database").Health, state.Health(""))
		w.sent("📨", 1)
	})
	scenario(t, "the answer to a confirm_request whose flush failed goes to its session", func(w *world) {
		s := w.shop()
		mend := w.breakFlush()
		_, err := w.Tell(w.ctx, state.Notice{Format: state.ConfirmRequest, Command: "ls", SessionID: s.ID}, time.Minute)
		w.refused(err, "could not be flushed")
		mend()
		w.next("🔴").press("RUN")
		s.got(`[KiroHook] About the confirm_request for "ls": The person answered RUN: go ahead.`)
	})
	scenario(t, "a wrong pairing code that could not be stored counts once", func(w *world) {
		done := make(chan error, 1)
		go func() { _, err := w.Pair(w.ctx, "k3x9a2"); done <- err }()
		synctest.Wait()
		w.diskFull.Store(true)
		for i := range 4 {
			w.say(fmt.Sprint("/kiro pair wrong", i))
		}
		w.wait(time.Minute)
		w.diskFull.Store(false)
		w.say("/kiro pair k3x9a2")
		must(w.t, <-done)
	})
}
