package bridge

import (
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// pressed handles an allowed person's button, and returns its toast.
func (c change) pressed(in state.Inbound) words.Phrase {
	press, ok := message.ReadPress(in.Data)
	if ok {
		switch press.Verb {
		case message.Pick, message.Page:
			ok = c.menuPressed(in, press)
		case message.Start, message.Discard:
			ok = c.taskPressed(in, press)
		case message.Use, message.Stop:
			c.command(in, string(press.Verb), press.ID)
		case message.Command:
			c.command(in, press.ID, "")
		default:
			if r, known := c.FindRequest(press.ID); known {
				return c.cardPressed(in, press, r.ID)
			}
			ok = false
		}
	}
	if !ok {
		c.say(posted(in), words.OldButton)
		return words.OldButton
	}
	return words.Taken
}

func (c change) cardPressed(in state.Inbound, press message.Press, id string) words.Phrase {
	// A press also shows a card whose sending seemed to fail, so that it too loses its buttons.
	card := posted(in)
	card.At = c.Now
	c.cardPosted(id, card)
	r, _ := c.FindRequest(id)
	if r.Outcome != "" || r.Answer != nil {
		return c.tooLate(in, r)
	}
	switch press.Verb {
	case message.Run:
		return c.chatAnswer(in, r, state.Answer{Decision: state.Once})
	case message.Reject:
		return c.chatAnswer(in, r, state.Answer{Decision: state.Reject})
	case message.ConfirmAlways:
		return c.chatAnswer(in, r, state.Answer{Decision: state.Always})
	case message.AskAlways, message.Back:
		c.redrawCard(r, card, press.Verb == message.AskAlways && len(r.Always) > 0, false)
		return words.Taken
	case message.Choose, message.Done:
		return c.optionPressed(in, press, r)
	default:
		return words.OldButton
	}
}
