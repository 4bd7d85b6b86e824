package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// RefuseAfter lets the other calls of the same step ask first, so that a refusal does not take them with it.
const RefuseAfter = 300 * time.Millisecond

// named is a request as the agent is told of it.
func named(r store.Request) string { return fmt.Sprintf("%q", clip.Text(r.Command, 200)) }

func denial(r store.Request, d Decision) state.Answer {
	var said []string
	for _, rule := range d.Rules {
		if rule.Message != "" && !slices.Contains(said, rule.Message) {
			said = append(said, rule.Message)
		}
	}
	if len(said) == 0 {
		said = []string{"Do not try it in another way. Go on with what else you can do."}
	}
	message := "A standing rule of the user's denies " + named(r) + ". " + strings.Join(said, " ")
	return state.Answer{Decision: state.Reject, Place: state.ByRule, Rule: d.name(), Message: message}
}

// skipAt is when a request has waited too long for a person, or zero for never.
func skipAt(tx *change.Tx, r store.Request) time.Time {
	if tx.Settings.SkipAfter == 0 || r.Quiet || r.NoEffect || r.Kind == state.KindQuestion || r.Kind == state.KindConfirm {
		return time.Time{}
	}
	// A skip would send a paused agent on its way, and a person who ends the pause needs time to answer.
	if watchdog.Holding(tx, r.Root) != "" {
		return time.Time{}
	}
	return slices.MaxFunc([]time.Time{r.Shown(), watchdog.ResumedAt(tx, r.Root)}, time.Time.Compare).Add(tx.Settings.SkipAfter)
}

// refusal is the rejection that a request is due, by a deny rule or for having waited too long.
func refusal(tx *change.Tx, r store.Request) (state.Answer, bool) {
	switch s, at := standings.Get(tx, r.ID), skipAt(tx, r); {
	case !requests.Answerable(r):
	case s.stage == denied:
		return s.denial, true
	case s.stage == asks && !at.IsZero() && !at.After(tx.Now):
		message := "The user is away and has not answered, so " + named(r) + " was skipped. Do not try it again or in another way. " +
			"Do whatever else you can without it, and say at the end what is left."
		return state.Answer{Decision: state.Reject, Place: state.BySkip, Message: message}, true
	}
	return state.Answer{}, false
}

// refuse rejects the requests that are due a refusal. OpenCode rejects a session's other
// open requests along with one, so a session's refusals wait until all that is open is one.
func refuse(tx *change.Tx, next *wakeUp) {
	for _, r := range requests.Open(tx, requests.Answerable) {
		if at := skipAt(tx, r); at.After(tx.Now) {
			next.by(at)
		}
		// An earlier round of this loop may have refused it.
		r, _ = tx.Requests.Get(r.ID)
		if _, due := refusal(tx, r); due && agents.Ready(tx, r.Agent) {
			refuseTogether(tx, requests.Open(tx, func(other store.Request) bool { return other.ID == r.ID || beside(r, other) }), next)
		}
	}
}

func refuseTogether(tx *change.Tx, open []store.Request, next *wakeUp) {
	var answers []state.Answer
	var messages []string
	for _, r := range open {
		answer, due := refusal(tx, r)
		if !due {
			return
		}
		answers, messages = append(answers, answer), append(messages, answer.Message)
	}
	if calm := open[len(open)-1].Asked.Add(RefuseAfter); calm.After(tx.Now) {
		next.by(calm)
		return
	}
	for i, r := range open {
		// Only the first rejection's message reaches the agent, so each carries them all.
		answers[i].Message = strings.Join(messages, "\n")
		requests.AnswerByRule(tx, r, answers[i], standings.Get(tx, r.ID).rules)
		standings.Delete(tx, r.ID)
	}
}
