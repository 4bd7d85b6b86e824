package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/phrase"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// confirmWithin is how long OpenCode has to confirm an answer that it took.
const confirmWithin = 3 * time.Second

var (
	errUnseen      = errors.New("this request cannot be shown whole, so only OpenCode's own dialog can approve it")
	errNeedsChoice = errors.New("this is a question: answer it in the dashboard or the chat, or reject it")
	errOptionsOnly = errors.New("this question takes only its options")
	errNoAlways    = errors.New(`"always" cannot be given for this request`)
	errNoDecision  = errors.New(`the decision must be "once", "always" or "reject"`)
)

// answer is where every answer ends, from any place. The first one wins.
func (c change) answer(r store.Request, a state.Answer, typed store.Posted) (late bool, err error) {
	if r.Outcome != "" || r.Answer != nil {
		return true, nil
	}
	if err := fits(r.Request, a); err != nil {
		return false, err
	}
	a.At, a.Via = c.Now, ""
	c.hide(&a.Message)
	r.Answer, r.Typed, r.NoEffect = &a, typed, false
	if r.Kind == state.KindConfirm {
		c.settle(r, outcomeOf(r))
		c.tellAgent(r, confirmText(a))
		return false, nil
	}
	// Marking it here spares the usual answer a second write on its way out.
	r.Handed = c.ready(r.Agent) != nil
	c.Requests.Put(r.ID, r)
	if !r.Handed && a.Place == state.InChat {
		c.tellOf(r, phrase.Stored.In(c.lang, r.ID), true)
	}
	return false, nil
}

func fits(r state.Request, a state.Answer) error {
	switch {
	case a.Decision == state.Reject:
		return nil
	case a.Decision != state.Once && a.Decision != state.Always:
		return errNoDecision
	case r.Unseen != "":
		return errUnseen
	case a.Decision == state.Always && len(r.Always) == 0:
		return errNoAlways
	case len(a.Choices) != len(r.Questions):
		return errNeedsChoice
	}
	for i, q := range r.Questions {
		if err := fitsQuestion(q, a.Choices[i]); err != nil {
			return err
		}
	}
	return nil
}

func fitsQuestion(q state.Question, chosen []string) error {
	if len(chosen) == 0 || len(chosen) > 1 && !q.Several {
		return errNeedsChoice
	}
	for _, label := range chosen {
		if !q.Custom && len(q.Options) > 0 && !slices.ContainsFunc(q.Options, func(o state.Option) bool { return o.Label == label }) {
			return errOptionsOnly
		}
	}
	return nil
}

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
