package bridge

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	noticesPerSecond = 50
	noticeBurst      = 500
	// mostConfirms bounds the open requests that came as notices.
	mostConfirms = 100
	// deliveryPatience is how long a tool call waits to learn that its notice was delivered.
	deliveryPatience = 8 * time.Second
)

// taken is a notice that is stored: as a delivery, or for a confirm_request as a request.
type taken struct {
	state.NoticeResult
	delivery int64
}

// Notify stores a notice. No notice can settle a request.
func (b *Bridge) Notify(n state.Notice) (state.NoticeResult, error) {
	result, err := decide(b, func(c change) (taken, error) { return c.limitedNotice(n, false) })
	return result.NoticeResult, err
}

func (c change) limitedNotice(n state.Notice, listening bool) (taken, error) {
	if n.Known() && (!c.noticeRate.Allow() || c.Backlog() >= outbox.Limit && n.Format != state.ConfirmRequest) {
		return taken{}, state.ErrTooMany
	}
	return c.notice(n, listening)
}

// gatewayNotice takes a body that the gateway has already accepted, and returns why it was ignored, if it was.
func (c change) gatewayNotice(body string) string {
	n, err := state.ParseNotice([]byte(strings.TrimPrefix(body, "\ufeff")))
	if err != nil {
		return err.Error()
	}
	result, err := c.notice(n, false)
	if err != nil {
		return err.Error()
	}
	return result.Reason
}

func (c change) notice(n state.Notice, listening bool) (taken, error) {
	c.hide(&n.Content, &n.Message, &n.OriginalCommand, &n.NextStepHint, &n.ErrorType, &n.Action, &n.UserID)
	s, _ := c.Sessions.Get(n.SessionID)
	root := c.root(s)
	var parts []state.Message
	d := about(root, "notice", state.ClassReport)
	switch n.Format {
	case state.ConfirmRequest:
		return c.confirmRequest(n, s, listening)
	case state.ConfirmReply:
		parts = c.lang.ReportedReply(n, footer(root))
	case state.ErrorNotice:
		d.Kind, parts = "error", c.lang.Error(n.Message, n.ErrorType, footer(root))
	case state.PhaseComplete:
		d.Kind, parts = kindReport, c.lang.Report(message.Report{Footer: footer(root), Content: n.Content, Hint: n.NextStepHint})
		if s.Busy() {
			s.Reported = true
			c.Sessions.Put(s.ID, s)
		}
	default:
		return taken{NoticeResult: state.UnknownFormat()}, nil
	}
	queued := taken{NoticeResult: state.NoticeResult{Status: "queued"}}
	if queued.delivery = c.post(d, parts...); !c.hasChat() {
		// It is still shown, and can be retried once there is a chat.
		d = outbox.Queue(c.Tx, d, store.Body{Parts: parts})
		d.State, d.Error = state.DeliveryFailed, "no chat is set. Run `kirohook setup chat`"
		c.PutDelivery(d)
		queued.delivery = d.ID
	}
	return queued, nil
}

func (c change) confirmRequest(n state.Notice, s store.Session, listening bool) (taken, error) {
	if len(c.Requests.Where(func(r store.Request) bool { return r.Kind == state.KindConfirm })) >= mostConfirms {
		return taken{}, state.ErrTooMany
	}
	asked := state.Request{
		Kind: state.KindConfirm, Session: s.ID, Command: cmp.Or(n.Command, n.Action, n.Reason, "—"),
		Reason: n.Reason, Risk: claimedRisk(n.RiskLevel),
	}
	if asked.Reason == "" && n.Command != "" && !strings.EqualFold(n.Action, "RUN") {
		asked.Reason = n.Action
	}
	r := c.open(store.Request{Request: asked}, s)
	c.setAlarm(alarmExpire, r.ID, c.settings.ConfirmExpiry)
	if listening {
		c.listeners[r.ID] = true
	}
	c.sendCard(r, 0)
	return taken{NoticeResult: state.NoticeResult{Status: "queued", Request: &r.Request}}, nil
}

// claimedRisk is the level that a notice's risk_level starts with, since why may follow it.
func claimedRisk(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	return strings.TrimSuffix(text, strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz"))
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
		return named.Busy() || len(c.Sessions.Where(func(s store.Session) bool { return s.Busy() })) == 0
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

func confirmText(a state.Answer) string {
	if a.Decision == state.Reject {
		return strings.TrimSpace("The person answered REJECT: do not do it. " + a.Message)
	}
	return "The person answered RUN: go ahead."
}

// tellAgent gives a confirm_request's end to its session, if no caller waits for it.
func (c change) tellAgent(r store.Request, text string) {
	root, known := c.Sessions.Get(r.Root)
	if c.listeners[r.ID] || !known {
		return
	}
	task := store.Task{Kind: taskPrompt, Stage: stageUnplaced, Wanted: c.Now}
	task.Session, task.Directory = root.ID, root.Directory
	task.Text = fmt.Sprintf("[KiroHook] About the confirm_request for %q: %s", message.Clip(r.Command, 2000), text)
	c.addTask(task)
}
