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
	"kirohook/bridge/internal/words"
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
	verdict.Said = verdictText(verdict, round)
	verdict.Text = verdict.Said.English
	return verdict, nil
}

// verdictText words a verdict on an answer that was given in a round.
func verdictText(v state.Verdict, round int) state.Text {
	r, outcome := v.Request, words.Named(string(v.Request.Outcome))
	switch {
	case r.Outcome == state.Withdrawn:
		return words.VerdictWithdrawn.Text()
	case r.Outcome == state.Vanished:
		return words.VerdictVanished.Text()
	case r.Outcome == state.Expired:
		return words.VerdictExpired.Text()
	case r.Answer == nil && r.Round > round:
		return words.VerdictAgain.Text(r.Again)
	case r.Answer == nil:
		return words.VerdictNoEffect.Text()
	case r.Outcome == "" && !v.Late:
		return words.VerdictStored.Text()
	case r.Outcome == "":
		outcome = words.VerdictUnconfirmed.Text(words.Named(string(requests.OutcomeOf(r))))
	}
	if v.Late {
		who := state.Text{English: markup.Plain(message.English.Who(*r.Answer)), Chinese: markup.Plain(message.Chinese.Who(*r.Answer))}
		return words.VerdictLate.Text(outcome, who)
	}
	outcome.English = strings.ToUpper(outcome.English[:1]) + outcome.English[1:]
	return words.VerdictTaken.Text(outcome)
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
