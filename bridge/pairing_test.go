package bridge_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestPairing(t *testing.T) {
	type result struct {
		state.Pairing
		err error
	}
	pair := func(w *world) <-chan result {
		w.set(func(s *config.Settings) { s.Chat, s.AllowedUsers = state.Address{}, nil })
		done := make(chan result, 1)
		go func() {
			pairing, err := w.Pair(w.ctx, "k3x-9a2")
			done <- result{pairing, err}
		}()
		synctest.Wait()
		return done
	}
	scenario(t, "the code names the chat and the person", func(w *world) {
		done := pair(w)
		w.say("/kiro pair k3x9a2", byStranger, forwarded)
		w.say("/kiro pair wrong1", byStranger)
		w.say("/kiro pair Ｋ3X 9A2", inTopic(5))
		w.equal("the result", <-done, result{Pairing: state.Pairing{From: state.Address{Chat: group, Topic: 5}, User: owner, Name: "Lin"}})
		w.equal("what the dashboard shows", w.status().Received[0].Text, "Lin: /kiro pair •••")
	})
	scenario(t, "five wrong codes end it", func(w *world) {
		done := pair(w)
		for i := range 5 {
			w.say(fmt.Sprint("/kiro pair wrong", i), byStranger)
		}
		w.say("/kiro pair k3x9a2", byStranger)
		w.refused((<-done).err, "too many wrong codes")
	})
	scenario(t, "it expires", func(w *world) {
		done := pair(w)
		w.wait(11 * time.Minute)
		w.say("/kiro pair k3x9a2")
		w.refused((<-done).err, "has expired")
	})
}
