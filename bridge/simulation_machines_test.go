package bridge_test

import (
	"fmt"
	"slices"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// shareGroupWith gives two machines a topic each in one group. No route keeps them apart:
// each is handed all that is typed there, and the presses under the other's cards too.
func (s *simulation) shareGroupWith(other *simulation) {
	s.neighbour, other.neighbour, other.chat.lastID = other, s, s.chat.lastID
	for i, machine := range s.machines {
		machine.settings.Topics, machine.settings.Chat.Topic = false, int64(1+i)
		machine.chat.here, machine.chat.overhear = machine.settings.Chat, machine.neighbour.overhear
	}
}

func (s *simulation) overhear(in state.Inbound) {
	answers := []message.Verb{message.Run, message.Reject, message.ForSession, message.ForProject}
	if press, _ := message.ReadPress(in.Data); in.Kind == state.Pressed && (!slices.Contains(answers, press.Verb) || s.hasID(press.ID)) {
		return
	}
	s.do(func() {
		in.Key = fmt.Sprint("update-", len(s.chat.heard))
		s.chat.heard = append(s.chat.heard, in)
	})
	s.redeliver(in)
}

// hasID reports whether one of this machine's cards has an id. Ids are random, so once in millions the other's has it too.
func (s *simulation) hasID(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.matching(id)) > 0
}

// answerNextDoor answers the other machine's card in this machine's topic, which approves nothing here.
func (s *simulation) answerNextDoor() {
	card, a := s.neighbour.anyCard()
	if card == nil || s.hasID(card.requestID()) {
		return
	}
	way := pick(s, "id", "quote", "reply")
	s.note("RUN is typed for the other machine's %.7s, by %s", a.command, way)
	switch way {
	case "id":
		s.say("RUN " + card.requestID())
	case "quote":
		s.say("RUN", func(in *state.Inbound) { in.Quote = &state.Quote{Text: card.first} })
	default:
		a.mean(true) // A reply names the card wherever it stands, as when a closed topic's cards land in the main chat.
		s.say("RUN", func(in *state.Inbound) { in.ReplyTo = card.id })
	}
}
