package opencode

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"kirohook/bridge/state"
)

// A heldCall is a call of a gated tool, which waits in our plugin's hook.
type heldCall struct {
	ID, SessionID, CallID, Tool string
	Input                       json.RawMessage
	// Cwd is the folder of OpenCode's process. A plugin's tool runs there, whatever the session's folder is.
	Cwd string
}

func (h heldCall) ask() ask {
	return ask{held: &h, heard: true, call: h.CallID, Request: state.Request{
		Source: h.ID, Session: h.SessionID, Kind: h.Tool, Gated: h.Tool, Call: h.CallID, Directory: h.Cwd,
	}}
}

func (v *v1) heldAsks(ctx context.Context) (asks []ask, err error) {
	var calls []heldCall
	if v.gates {
		err = v.do(ctx, call{Held: true, URL: "the list of held calls"}, &calls)
	}
	for _, h := range calls {
		asks = append(asks, h.ask())
	}
	return asks, err
}

// A release lets a held call run, or refuses it with words for the model.
type release struct {
	ID      string `json:"id"`
	Refusal string `json:"refusal,omitempty"`
}

func (v *v1) release(ctx context.Context, request state.Request, answer state.Answer) error {
	order := release{ID: request.Source}
	switch {
	case answer.Decision == state.Once || answer.Decision == state.Always:
	case answer.ByRule() && answer.Message != "":
		order.Refusal = answer.Message
	case answer.Message != "":
		order.Refusal = fmt.Sprintf("The user rejected this call of %s, and said: %s", request.Gated, answer.Message)
	default:
		// A plugin cannot end the turn as a plain rejection does, except by an abort, which would also kill approved calls.
		order.Refusal = fmt.Sprintf("The user rejected this call of %s. Do not try it again or in another way. Stop, and wait for their next message.", request.Gated)
	}
	return v.do(ctx, call{Release: &order, URL: "a held call"}, nil)
}

// heldStep is the step that a held call belongs to. The hook is not told the call's message, and may run before its events.
func (c *connection) heldStep(ctx context.Context, a ask) step {
	if now := c.awaitCall(ctx, a, briefly); a.reached(now) {
		return now
	}
	return c.lookUp(ctx, a, true, c.dialect.message)
}

// messageWith finds the latest message that has an ask's call. It is empty if there is none.
func (c *connection) messageWith(ctx context.Context, a ask) string {
	// The request is whole without its message, which adds only what the assistant said.
	messages, _, _ := c.dialect.history(ctx, a.Session, firstLook)
	for _, m := range slices.Backward(messages) {
		if slices.ContainsFunc(m.calls, func(call toolCall) bool { return call.id == a.call }) {
			return m.id
		}
	}
	return ""
}

// announceFor is how long a note stays on OpenCode's screen.
const announceFor = 15 * time.Second

func (v *v1) Announce(ctx context.Context, text string) error {
	return v.post(ctx, "/tui/show-toast", object{"title": "KiroHook", "message": text, "variant": "warning", "duration": announceFor.Milliseconds()}, nil)
}
