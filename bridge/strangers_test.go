package bridge_test

import (
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestAStrangerCostsNothing(t *testing.T) {
	scenario(t, "100 RUNs as a channel queue nothing, and only the first few are written", func(w *world) {
		s := w.shop()
		for range 20 {
			w.say("RUN", anonymous)
		}
		before := w.writes.Load()
		for range 80 {
			w.say("RUN", anonymous)
		}
		w.equal("the count of writes", w.writes.Load(), before)
		asked := time.Now()
		r := s.ask("make")
		w.equal("the card's delay", w.next("🔴").at.Sub(asked), time.Duration(0))
		w.sent("", 1)
		r.untouched()
	})
	scenario(t, "no file is fetched, and a stop behind them does not wait", func(w *world) {
		r, _ := w.shop().carded("make")
		w.do(func() { w.chat.fetch = 4 * time.Second })
		for range 8 {
			w.say("", byStranger, func(in *state.Inbound) { in.Files = []state.File{{Name: "big.bin"}} })
		}
		w.say("/kiro stop")
		w.equal("the request is open, with no time passed", r.open(), false)
		w.equal("the count of files fetched", w.chat.fetched, 0)
	})
}
