package bridge

import (
	"context"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/inbox"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	noticesPerSecond = 50
	noticeBurst      = 500
	// deliveryPatience is how long a tool call waits to learn that its notice was delivered.
	deliveryPatience = 8 * time.Second
)

// Notify stores a notice. No notice can settle a request.
func (b *Bridge) Notify(n state.Notice) (state.NoticeResult, error) {
	result, _, err := b.notify(n, false)
	return result, err
}

// notify stores a notice within the limits. listening says that the caller waits for a confirm_request's answer.
func (b *Bridge) notify(n state.Notice, listening bool) (result state.NoticeResult, delivery int64, err error) {
	allowed := !n.Known() || b.noticeRate.Allow()
	var listener string
	result, err = update(b, func(tx *change.Tx) (result state.NoticeResult, err error) {
		if !allowed || n.Known() && n.Format != state.ConfirmRequest && tx.Backlog() >= outbox.Limit {
			return result, state.ErrTooMany
		}
		if result, delivery, err = inbox.Notice(tx, n); err == nil && listening && result.Request != nil {
			listener = result.Request.ID
			requests.Listeners.Put(tx, listener, true)
		}
		return result, err
	})
	if err != nil && listener != "" {
		// After a failed flush the request stands, but its caller is sent away with the error.
		b.inMemory(func(tx *change.Tx) { requests.Listeners.Delete(tx, listener) })
	}
	return result, delivery, err
}

// Tell stores the notice of an agent's tool call, and waits to say what became
// of it: for a confirm_request, as long as patience.
func (b *Bridge) Tell(ctx context.Context, n state.Notice, patience time.Duration) (state.NoticeResult, error) {
	// The MCP server is not told its session, and the event of its call may come a moment after the call itself.
	b.awaitFor(ctx, time.Second, func(tx *change.Tx) bool {
		if session, found := sessions.Caller(tx, n); found {
			n.SessionID = session
			return true
		}
		named, _ := tx.Sessions.Get(n.SessionID)
		return named.Busy() || !tx.Sessions.Any(store.Session.Busy)
	})
	result, delivery, err := b.notify(n, true)
	if err != nil || result.Status != "queued" {
		return result, err
	} else if result.Request != nil {
		return b.awaitAnswer(ctx, result, patience), nil
	}
	b.awaitFor(ctx, deliveryPatience, func(tx *change.Tx) bool {
		d, _ := tx.Delivery(delivery)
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
	return result, nil
}

func (b *Bridge) awaitAnswer(ctx context.Context, result state.NoticeResult, patience time.Duration) state.NoticeResult {
	id := result.Request.ID
	b.awaitFor(ctx, patience, func(tx *change.Tx) bool {
		_, open := tx.Requests.Get(id)
		return !open
	})
	// Leaving and the last look are one change, so an answer goes either to the caller or to its session.
	b.updateWithRetry(context.WithoutCancel(ctx), func(tx *change.Tx) {
		requests.Listeners.Delete(tx, id)
		if r, known := tx.FindRequest(id); known {
			if result.Request = &r.Request; len(r.Cards) > 0 {
				result.Status = "delivered"
			}
			if ctx.Err() != nil {
				passOnAnswer(tx, r)
			}
		}
	})
	return result
}

// passOnAnswer gives a person's answer to a confirm_request to its session, if no
// caller waits for it. With no answer it does nothing, since only a person may start a turn.
func passOnAnswer(tx *change.Tx, r store.Request) {
	root, known := tx.Sessions.Get(r.Root)
	if r.Kind != state.KindConfirm || r.Answer == nil || !known || requests.Listeners.Get(tx, r.ID) {
		return
	}
	said := "RUN: go ahead."
	if r.Answer.Decision == state.Reject {
		said = strings.TrimSpace("REJECT: do not do it. " + r.Answer.Message)
	}
	text := fmt.Sprintf("[KiroHook] About the confirm_request for %q: The person answered %s", message.Clip(r.Command, 2000), said)
	tasks.Add(tx, store.Task{Task: state.Task{Text: text, Session: root.ID, Directory: root.Directory}, Kind: tasks.Prompt, Wanted: tx.Now})
}
