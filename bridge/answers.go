package bridge

import (
	"context"
	"errors"
	"strings"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Answer answers a request from the keyboard, and waits a few seconds to see what came of it.
func (b *Bridge) Answer(ctx context.Context, id string, a state.Answer) (state.Verdict, error) {
	if a.User, a.Rule = 0, ""; a.Place != state.InDashboard {
		a.Place = state.InCLI
	}
	var round int
	verdict, err := update(b, func(tx *change.Tx) (state.Verdict, error) {
		r, err := requests.Find(tx, id)
		if err != nil {
			return state.Verdict{}, err
		}
		round = r.Round
		late, err := requests.Answer(tx, r, a, store.Posted{})
		r, _ = tx.FindRequest(r.ID)
		return state.Verdict{Late: late, Request: r.Request}, err
	})
	if err != nil {
		return verdict, err
	}
	if !verdict.Late {
		b.awaitFor(ctx, 2*requests.ConfirmWithin+requests.MissingGrace, func(tx *change.Tx) bool {
			if r, known := tx.FindRequest(verdict.Request.ID); known {
				verdict.Request = r.Request
			}
			return verdict.Request.Outcome != "" || verdict.Request.Answer == nil || !agents.Connected(tx, verdict.Request.Agent)
		})
		// OpenCode's own dialog can still have come first.
		first := verdict.Request.Answer
		verdict.Late = first != nil && (first.Place != a.Place || first.Via != "")
	}
	verdict.Text = verdictText(verdict, round)
	return verdict, nil
}

// verdictText words a verdict on an answer that was given in a round.
func verdictText(v state.Verdict, round int) string {
	r, text := v.Request, string(v.Request.Outcome)
	switch {
	case r.Outcome == state.Withdrawn:
		return "The answer had no effect: the request was withdrawn, since its turn ended or its OpenCode exited."
	case r.Outcome == state.Vanished:
		return "OpenCode no longer lists the request, and did not say whether it ran."
	case r.Outcome == state.Expired:
		return "The answer had no effect: the request had expired."
	case r.Answer == nil && r.Round > round:
		return "Not run, since " + r.Again.English + ". Look at it, and answer again."
	case r.Answer == nil:
		return "The answer had no effect: OpenCode took it, but is still waiting. Try again, or answer in OpenCode."
	case r.Outcome == "" && !v.Late:
		return "The answer is stored. OpenCode has not confirmed it yet, and gets it as soon as it can."
	case r.Outcome == "":
		text = string(requests.OutcomeOf(r)) + ", which OpenCode has yet to confirm"
	}
	if v.Late {
		return "Already " + text + ". " + markup.Plain(message.English.Who(*r.Answer)) + "."
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// handOverAnswers gives an OpenCode the stored answers to its requests, in the order that they were given.
func (b *Bridge) handOverAnswers(ctx context.Context, conn *connection) {
	var r store.Request
	for b.await(ctx, func(tx *change.Tx) (found bool) {
		if conn.ready(tx) {
			r, found = requests.NextAnswer(tx, conn.id)
		}
		return found
	}) {
		// It is tried only a few times, since other answers wait. The listing that follows shows whether it counted.
		for tries := 0; tries < 3 && ctx.Err() == nil; tries++ {
			call, cancel := context.WithTimeout(ctx, callTimeout)
			err := conn.Reply(call, r.Request, requests.Handed(*r.Answer))
			if cancel(); err == nil || errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused) {
				break
			}
			b.options.Log.Warn("an answer did not reach OpenCode", "request", r.ID, "error", err)
			wait.For(ctx, time.Second)
		}
		b.updateWithRetry(ctx, func(tx *change.Tx) { requests.Sent(tx, r.ID) })
	}
}
