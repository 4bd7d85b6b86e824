package inbox

import (
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/state"
)

// Notice stores a notice: a confirm_request as a request, and any other as a
// delivery, whose id it returns. No notice can settle a request.
func Notice(tx *change.Tx, n state.Notice) (result state.NoticeResult, delivery int64, err error) {
	tx.Redact(&n.Content, &n.Message, &n.OriginalCommand, &n.NextStepHint, &n.ErrorType, &n.Action, &n.UserID)
	switch s, _ := tx.Sessions.Get(n.SessionID); {
	case !n.Known():
		return state.UnknownFormat(), 0, nil
	case n.Format == state.ConfirmRequest:
		r, err := requests.Confirm(tx, n, s)
		return state.NoticeResult{Status: "queued", Request: &r.Request}, 0, err
	case n.Format == state.PhaseComplete && s.Busy():
		sessions.SetReported(tx, s)
		fallthrough
	default:
		return state.NoticeResult{Status: "queued"}, chat.ShowNotice(tx, n, sessions.Root(tx, s)), nil
	}
}

// gatewayNotice takes a body that the gateway has already accepted, and returns why it was ignored, if it was.
func (in incoming) gatewayNotice() (ignored string) {
	var result state.NoticeResult
	n, err := state.ParseNotice([]byte(strings.TrimPrefix(in.Text, "\ufeff")))
	if err == nil {
		result, _, err = Notice(in.tx, n)
	}
	if err != nil {
		return err.Error()
	}
	return result.Reason
}
