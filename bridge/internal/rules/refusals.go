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
	tried := map[[2]string]bool{}
	for _, r := range refusable(tx, next) {
		place := [2]string{r.Agent, r.Session}
		if _, due := refusal(tx, r); !due || tried[place] || !agents.Ready(tx, r.Agent) {
			continue
		}
		tried[place] = true
		var open []store.Request
		for other := range requests.InSession(tx, r.Session) {
			if other.ID == r.ID || beside(r, other) {
				open = append(open, other)
			}
		}
		refuseTogether(tx, open, next)
	}
}

// refusable lists, oldest first, the requests that are denied or that have waited long enough to be skipped.
func refusable(tx *change.Tx, next *wakeUp) (found []store.Request) {
	for s := range standings.Under(tx, &toRefuse, "") {
		r, _ := tx.Requests.Get(s.id)
		found = append(found, r)
	}
	for r := range requests.Shown(tx) {
		if tx.Settings.SkipAfter == 0 {
			break
		} else if earliest := r.Shown().Add(tx.Settings.SkipAfter); earliest.After(tx.Now) {
			next.by(earliest) // Those that follow were shown later still.
			break
		} else if at := skipAt(tx, r); at.After(tx.Now) {
			next.by(at)
		} else {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b store.Request) int { return requests.ByAge(&a, &b) })
	return found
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
		judgeAgain(tx, r) // The answer may yet be taken back.
	}
}
