package bridge

import (
	"context"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// deliveryPatience is how long a tool call waits to learn that its notice was delivered.
const deliveryPatience = 8 * time.Second

// toolCall is a running call of the MCP tool, by which its notice finds its session.
type toolCall struct {
	session string
	notice  state.Notice
}

// Tell stores the notice of an agent's tool call, and waits to say what became
// of it: for a confirm_request, as long as patience.
func (b *Bridge) Tell(ctx context.Context, n state.Notice, patience time.Duration) (state.NoticeResult, error) {
	n.SessionID = b.caller(ctx, n)
	result, err := decide(b, func(c change) (taken, error) { return c.limitedNotice(n, true) })
	if err != nil || result.Status != "queued" {
		return result.NoticeResult, err
	}
	if result.Request != nil {
		return b.awaitAnswer(ctx, *result.Request, patience), nil
	}
	waiting, cancel := context.WithTimeout(ctx, deliveryPatience)
	defer cancel()
	b.awaitWork(waiting, func(c change) bool {
		d, _ := c.Tx.Delivery(result.delivery)
		switch result.Reason = d.Error; {
		case d.Held:
			result.Reason = "the person has muted reports"
		case d.State == state.DeliveryDone:
			result.Status = "delivered"
		case !d.Live():
			result.Status = "failed"
		}
		return d.State != state.DeliveryQueued || d.Held
	})
	return result.NoticeResult, nil
}

// caller finds the session whose running tool call carries a notice. The
// event of that call may come a moment after the call itself.
func (b *Bridge) caller(ctx context.Context, n state.Notice) string {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	session := n.SessionID
	b.await(ctx, func(c change) bool {
		for id, call := range c.calls {
			if call.notice.Format == n.Format && call.notice.Command == n.Command && call.notice.Content == n.Content && call.notice.Message == n.Message {
				session = call.session
				delete(c.calls, id)
				return true
			}
		}
		named, _ := c.Sessions.Get(session)
		return named.Busy() || !c.Sessions.Any(store.Session.Busy)
	})
	return session
}

func (b *Bridge) awaitAnswer(ctx context.Context, r state.Request, patience time.Duration) state.NoticeResult {
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	b.awaitWork(waiting, func(c change) bool {
		_, open := c.Requests.Get(r.ID)
		return !open
	})
	result := state.NoticeResult{Status: "queued", Request: &r}
	// Leaving and the last look are one change, so an answer goes one way or the other.
	_ = b.change(func(c change) {
		delete(c.listeners, r.ID)
		if now, ok := c.FindRequest(r.ID); ok {
			r = now.Request
			if len(now.Cards) > 0 {
				result.Status = "delivered"
			}
			if ctx.Err() != nil && now.Answer != nil {
				c.tellAgent(now, confirmText(*now.Answer))
			}
		}
	})
	return result
}
