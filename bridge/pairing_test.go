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
	scenario(t, "a t.me link sends the code after /start, and a bare /start is no guess", func(w *world) {
		done := pair(w)
		for range 5 {
			w.say("/start", byStranger)
		}
		w.say("/start k3x9a2")
		w.equal("the result", <-done, result{Pairing: state.Pairing{From: state.Address{Chat: group}, User: owner, Name: "Lin"}})
		w.equal("what the dashboard shows", w.status().Received[0].Text, "Lin: /kiro pair •••")
	})
	scenario(t, "a private chat with threads pairs as a whole", func(w *world) {
		done := pair(w)
		w.say("/kiro pair k3x9a2", func(in *state.Inbound) { in.From = state.Address{Chat: owner, Topic: 5} })
		w.equal("the chat", (<-done).From, state.Address{Chat: owner})
	})
	scenario(t, "in the paired chat, an allowed person is told of a wrong code and of a needless one", func(w *world) {
		go func() { _, _ = w.Pair(w.ctx, "k3x9a2") }()
		synctest.Wait()
		w.say("/kiro pair wrong1", byStranger)
		w.say("/kiro pair wrong2")
		w.next("not the code")
		w.say("/kiro pair k3x9a2")
		w.say("/kiro pair k3x9a2")
		w.next("already paired")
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

func TestTheTestCard(t *testing.T) {
	test := state.Notice{Format: state.ConfirmRequest, Action: state.TestAction, Command: state.TestCommand}
	scenario(t, "it reads as a test, and either button passes it", func(w *world) {
		for _, button := range []string{"RUN", "REJECT"} {
			w.notify(test)
			card := w.next("Test card", "nothing will run")
			card.press(button)
			card.becomes("The test passed")
		}
	})
	scenario(t, "it does not pass unless the chat answers", func(w *world) {
		w.notify(test)
		card := w.next("Test card")
		w.wait(2 * time.Hour)
		card.becomes("no answer from this chat")
	})
	scenario(t, "no agent's question passes for one", func(w *world) {
		ofSession, other := test, test
		ofSession.SessionID, other.Command = w.shop().ID, "make deploy"
		for _, n := range []state.Notice{ofSession, other} {
			w.notify(n)
			w.next("Asked by the agent")
		}
	})
}
