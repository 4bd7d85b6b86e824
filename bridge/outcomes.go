package bridge

import (
	"slices"
	"time"

	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// lateReply is how long after a request vanished its reply can still say what became of it.
const lateReply = time.Minute

// repliedEarly marks a request whose end was heard of before the request itself.
var repliedEarly = store.Note[bool]{Name: "replied", Life: 24 * time.Hour}

// replied settles a request by OpenCode's own word, which alone can approve one.
func (c change) replied(source string, reply state.Answer) {
	r, known := c.FindRequest(source)
	if !known {
		repliedEarly.Put(c.Tx, true, source)
		return
	}
	if r.Outcome != "" && (r.Outcome != state.Vanished || c.Now.Sub(r.Settled) > lateReply) {
		return
	}
	if !r.Handed || r.Answer.Decision != reply.Decision || len(reply.Choices) > 0 && !slices.EqualFunc(reply.Choices, r.Answer.Choices, sameLabels) {
		r.Answer, r.Handed = c.whoReplied(r, reply), false
	}
	if !r.Doubted || reply.Decision == state.Reject {
		c.settle(r, outcomeOf(r))
	} else if r.Outcome == "" {
		// OpenCode confirms a reply to an aborted turn's request too, and runs nothing.
		c.settle(r, state.Vanished)
	}
}

func sameLabels(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// whoReplied explains a reply that was not ours. OpenCode applies a rejection
// or an "always" to a session's other requests too; else it was its own dialog.
func (c change) whoReplied(r store.Request, reply state.Answer) *state.Answer {
	reply.Place, reply.At = state.InOpenCode, c.Now
	if reply.Decision == state.Once || r.Kind == state.KindQuestion {
		return &reply
	}
	for _, other := range append(c.SettledSince(c.Now.Add(-time.Second)), c.openRequests(nil)...) {
		if other.ID != r.ID && other.Session == r.Session && other.Handed && other.Answer.Decision == reply.Decision {
			reply.Place, reply.By, reply.User, reply.Via = other.Answer.Place, other.Answer.By, other.Answer.User, other.ID
		}
	}
	return &reply
}

func outcomeOf(r store.Request) state.Outcome {
	switch {
	case r.Answer.Decision == state.Reject:
		return state.Rejected
	case r.Kind == state.KindQuestion:
		return state.Answered
	default:
		return state.Approved
	}
}

// settle ends a request, and has its cards say how.
func (c change) settle(r store.Request, outcome state.Outcome) {
	r.Outcome, r.Settled = outcome, c.Now
	c.Archive(r)
	if outcome == state.Vanished {
		c.noteVanished(r)
	}
	for _, kind := range []string{alarmVanish, alarmExpire, alarmRemind} {
		c.clearAlarm(kind, r.ID)
	}
	root, _ := c.Sessions.Get(r.Root)
	c.keepProgress(root)
	if conn := c.connections[r.Agent]; conn != nil {
		c.After(func() { delete(conn.handed, r.ID) })
	}
	outbox.Drop(c.Tx, "its request was settled first", func(d store.Delivery) bool {
		return d.Request == r.ID && (d.Kind == kindCard || d.Kind == kindReminder)
	})
	for _, card := range r.Cards {
		c.closeCard(r, card)
	}
	if r.Typed.Message != 0 {
		c.post(aboutRequest(r, kindOutcome, state.ClassOutcome, r.Typed), state.Message{HTML: c.lang.Outcome(r.Request), ReplyTo: r.Typed.Message, Silent: true})
	}
}
