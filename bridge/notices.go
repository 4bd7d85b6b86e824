package bridge

import (
	"strings"

	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	noticesPerSecond = 50
	noticeBurst      = 500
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
