package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// The formats of a notice.
const (
	ConfirmRequest = "confirm_request"
	ConfirmReply   = "confirm_reply"
	PhaseComplete  = "phase_complete"
	ErrorNotice    = "error"
)

// A confirm_request whose action is TestAction and whose command is TestCommand is set-up's test of a chat.
const (
	TestAction  = "kirohook setup"
	TestCommand = "echo hello"
)

// MaxNotice is the largest notice taken, in bytes of JSON.
const MaxNotice = 1 << 20

// Notice is what a program or an agent asks to have shown. It approves nothing.
type Notice struct {
	Format          string `json:"format"`
	Timestamp       string `json:"timestamp,omitempty"`
	SessionID       string `json:"session_id,omitempty"`
	Action          string `json:"action,omitempty"`
	Command         string `json:"command,omitempty"`
	Reason          string `json:"reason,omitempty"`
	RiskLevel       string `json:"risk_level,omitempty"`
	OriginalCommand string `json:"original_command,omitempty"`
	UserID          string `json:"user_id,omitempty"`
	Content         string `json:"content,omitempty"`
	StopReason      string `json:"stopReason,omitempty"`
	NextStepHint    string `json:"next_step_hint,omitempty"`
	ErrorType       string `json:"error_type,omitempty"`
	Message         string `json:"message,omitempty"`
}

// Known reports whether the notice has one of the four formats.
func (n Notice) Known() bool {
	switch n.Format {
	case ConfirmRequest, ConfirmReply, PhaseComplete, ErrorNotice:
		return true
	}
	return false
}

// ParseNotice reads a notice, whose user_id and timestamp may be numbers.
func ParseNotice(data []byte) (Notice, error) {
	var in *struct {
		Notice
		UserID    digitsOrText `json:"user_id"`
		Timestamp digitsOrText `json:"timestamp"`
	}
	err := json.Unmarshal(data, &in)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Notice{}, fmt.Errorf("the notice's %q must be a string, not %s", strings.TrimPrefix(wrong.Field, "Notice."), wrong.Value)
	} else if ok || err == nil && in == nil {
		return Notice{}, errors.New(`a notice must be a JSON object, such as {"format":"error","message":"..."}`)
	} else if err != nil {
		return Notice{}, fmt.Errorf("the notice is not valid JSON: %w", err)
	}
	in.Notice.UserID, in.Notice.Timestamp = string(in.UserID), string(in.Timestamp)
	return in.Notice, nil
}

type digitsOrText string

func (d *digitsOrText) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || '0' <= data[0] && data[0] <= '9' {
		*d = digitsOrText(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(d))
}

// NoticeResult says what became of a notice.
type NoticeResult struct {
	// Status is "queued", "delivered", "failed" or "ignored".
	Status string `json:"status"`
	Reason string `json:"reason,omitempty"`
	// Request is the one that a confirm_request opened, as it stands now.
	Request *Request `json:"request,omitempty"`
}

// UnknownFormat is the result of a notice that is not Known.
func UnknownFormat() NoticeResult { return NoticeResult{Status: "ignored", Reason: "Unknown format"} }

// ErrTooMany refuses a notice that comes past a limit on rate or backlog.
var ErrTooMany = errors.New("too many notices are waiting or arriving: try again in a moment")
