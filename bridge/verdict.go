package bridge

import (
	"context"
	"fmt"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Answer answers a request from the keyboard, and waits a few seconds to see what came of it.
func (b *Bridge) Answer(ctx context.Context, id string, a state.Answer) (state.Verdict, error) {
	if a.Place != state.InDashboard {
		a.Place = state.InCLI
	}
	a.User = 0
	verdict, err := decide(b, func(c change) (state.Verdict, error) {
		r, known := c.FindRequest(id)
		if !known {
			if r, known = c.FindRequest(strings.ToLower(id)); !known {
				return state.Verdict{}, fmt.Errorf("no request has the id %q: `kirohook status` lists those that wait", id)
			}
		}
		late, err := c.answer(r, a, store.Posted{})
		r, _ = c.FindRequest(r.ID)
		return state.Verdict{Late: late, Request: r.Request}, err
	})
	if err != nil {
		return verdict, err
	}
	if !verdict.Late {
		ctx, cancel := context.WithTimeout(ctx, 2*confirmWithin+vanishGrace)
		defer cancel()
		b.awaitWork(ctx, func(c change) bool {
			r, _ := c.FindRequest(verdict.Request.ID)
			verdict.Request = r.Request
			return r.Outcome != "" || r.Answer == nil || c.connections[r.Agent] == nil
		})
		// OpenCode's own dialog can still have come first.
		first := verdict.Request.Answer
		verdict.Late = first != nil && (first.Place != a.Place || first.Via != "")
	}
	verdict.Text = verdictText(verdict)
	return verdict, nil
}

func verdictText(v state.Verdict) string {
	r := v.Request
	var text string
	switch {
	case r.Outcome == state.Withdrawn:
		return "The answer had no effect: the request was withdrawn, since its turn ended or its OpenCode exited."
	case r.Outcome == state.Vanished:
		return "OpenCode no longer lists the request, and did not say whether it ran."
	case r.Outcome == state.Expired:
		return "The answer had no effect: the request had expired."
	case r.Answer == nil:
		return "The answer had no effect: OpenCode took it, but is still waiting. Try again, or answer in OpenCode."
	case r.Outcome == "" && !v.Late:
		return "The answer is stored. OpenCode has not confirmed it yet, and gets it as soon as it can."
	case r.Outcome == "":
		text = string(outcomeOf(store.Request{Request: r})) + ", which OpenCode has yet to confirm"
	default:
		text = string(r.Outcome)
	}
	if v.Late {
		return "Already " + text + ". " + markup.Plain(message.English.Who(*r.Answer)) + "."
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
