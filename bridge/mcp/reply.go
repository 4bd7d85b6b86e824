package mcp

import (
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"kirohook/bridge/state"
)

// reply is the tool's result, written for a model to act on.
type reply struct {
	Status string `json:"status"`
	Reason string `json:"reason,omitempty"`
	// Answer is RUN or REJECT, and is set only if a person gave it.
	Answer  string `json:"answer,omitempty"`
	Message string `json:"message,omitempty"`
	Next    string `json:"next,omitempty"`
}

func failed(reason string) reply {
	return reply{Status: "failed", Reason: reason, Next: "The user was not told. Say it in your reply instead."}
}

func replyTo(result state.NoticeResult) reply {
	out, request := reply{Status: result.Status, Reason: result.Reason}, result.Request
	switch {
	case request == nil && out.Status == "failed":
		return failed(out.Reason)
	case request == nil && out.Status == "queued":
		out.Next = "It is stored but has not reached the chat yet. Do not send it again."
	case request == nil:
	case request.Outcome == state.Approved:
		out = reply{Status: "delivered", Answer: "RUN", Next: "The user approved. Go ahead."}
	case request.Outcome == state.Rejected:
		out = reply{Status: "delivered", Answer: "REJECT", Next: "The user rejected it. Do not do it."}
		if request.Answer != nil {
			out.Message = request.Answer.Message
		}
	case request.Outcome != "":
		out.Next = "The question closed with no answer (" + string(request.Outcome) + "). That is not an approval: do not do it."
	case request.Session == "":
		out.Next = "No answer yet, and a later one cannot reach you. That is not an approval: ask the user in your reply."
	default:
		out.Next = "No answer yet. Do not do it and do not ask again: the answer will come as a message in this session."
	}
	return out
}

func (r reply) result() *sdk.CallToolResult {
	text, _ := json.Marshal(r) // Strings always encode.
	return &sdk.CallToolResult{
		Content: []sdk.Content{&sdk.TextContent{Text: string(text)}},
		IsError: r.Status == "failed" || r.Status == "ignored",
	}
}
