package requests

import (
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// NoEffect is the fact that OpenCode took a request's answer and is still
// waiting. The request is open again, and Request is as it stood before.
type NoEffect struct{ Request store.Request }

// Replied settles a request by OpenCode's own word, which alone can approve one.
func Replied(tx *change.Tx, agent, source string, reply state.Answer) {
	r, known := issued(tx, agent, source)
	if !known || r.Outcome != "" && (r.Phase != phaseLost || tx.Now.Sub(r.Settled) > lateReply) {
		return
	}
	if !r.Handed || !confirms(reply, *r.Answer) {
		r.Answer, r.Handed = whoReplied(tx, r, reply), false
	}
	if r.Phase == phaseUnsure && reply.Decision != state.Reject {
		settle(tx, r, state.Vanished)
	} else {
		settle(tx, r, OutcomeOf(r.Request))
	}
}

// Retracted withdraws a gated call that its plugin has refused, which is certain not to have run.
func Retracted(tx *change.Tx, agent, source string) {
	if r, known := issued(tx, agent, source); known && (r.Outcome == "" || r.Outcome == state.Vanished) {
		settle(tx, r, state.Withdrawn)
	}
}

// confirms reports whether OpenCode's reply is the answer that it was handed.
func confirms(reply, a state.Answer) bool {
	return (reply.Decision == a.Decision || reply.Decision == Handed(a).Decision) &&
		(len(reply.Choices) == 0 || slices.EqualFunc(reply.Choices, a.Choices, sameLabels))
}

func sameLabels(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// whoReplied explains a reply that was not ours. OpenCode applies a rejection to a
// session's other requests too. Any other came from its own dialog.
func whoReplied(tx *change.Tx, r store.Request, reply state.Answer) *state.Answer {
	reply.Place, reply.At = state.InOpenCode, tx.Now
	if reply.Decision != state.Reject || r.Kind == state.KindQuestion {
		return &reply
	}
	for _, other := range append(tx.SettledSince(tx.Now.Add(-time.Second)), slices.Collect(InSession(tx, r.Session))...) {
		if other.ID != r.ID && other.Agent == r.Agent && other.Session == r.Session && other.Handed && other.Answer.Decision == reply.Decision {
			reply.Place, reply.By, reply.User, reply.Via = other.Answer.Place, other.Answer.By, other.Answer.User, other.ID
			reply.Rule = other.Answer.Rule
		}
	}
	return &reply
}

// TurnEnded withdraws the requests of a session's turn. repeated says that this
// end was heard of before, and that another turn seems to be running.
func TurnEnded(tx *change.Tx, agent, session string, repeated bool) {
	if repeated {
		tx.Emit(NeedsListing{agent})
	}
	// A reply that comes after this may have run nothing, so it can no longer correct a lost request.
	for _, r := range tx.SettledInPhase(tx.Now.Add(-lateReply), session, phaseLost) {
		move(tx, r, phaseSettled)
	}
	for _, r := range Open(tx, func(r store.Request) bool { return r.Session == session && r.Kind != state.KindConfirm }) {
		switch {
		case r.Agent != agent:
			// Two OpenCodes can each run a turn in one session, and the other's goes on.
			tx.Emit(NeedsListing{r.Agent})
		case r.Listed || repeated:
			// It may belong to a later turn than this one.
			move(tx, r, phaseUnsure)
		default:
			settle(tx, r, state.Withdrawn)
		}
	}
}

// Withdraw ends the open requests that match, since their session or their OpenCode is gone.
func Withdraw(tx *change.Tx, match func(store.Request) bool) {
	for _, r := range Open(tx, match) {
		if _, alive := tx.Agents.Get(r.Agent); r.Handed && !alive {
			settle(tx, r, state.Vanished) // It may have run, with no time left to say so.
		} else {
			settle(tx, r, state.Withdrawn)
		}
	}
}

// Reconcile brings an OpenCode's requests in line with its own list, which is
// the truth. began is when that list was asked for.
func Reconcile(tx *change.Tx, agent string, listing state.Listing, began time.Time, atDesk bool) {
	idle, listed := map[string]bool{}, map[string]bool{}
	for _, s := range listing.Sessions {
		idle[s.ID] = !s.Busy()
	}
	for _, r := range listing.Requests {
		listed[r.Source] = true
	}
	for _, r := range Open(tx, func(r store.Request) bool { return r.Agent == agent }) {
		switch {
		// The request of an aborted turn stays listed, and a reply to it runs nothing.
		case listed[r.Source] && idle[r.Session], listing.Turns[r.Session].Result == state.TurnAborted && !r.Handed:
			settle(tx, r, state.Withdrawn)
		case !listed[r.Source] && r.Phase == phaseUnsure:
			Deadline.Set(tx, r.ID, MissingGrace)
		case !listed[r.Source]:
			move(tx, r, phaseMissing)
		case r.Answer != nil && r.Answer.ByRule() && (r.Phase == phaseUnsure || !agents.Ready(tx, agent)):
			// The rules and the disk may have changed while the answer could not be handed over.
			r.Answer, r.Handed = nil, false
			move(tx, r, phaseOpen)
		case r.Phase == phaseAnswered && !agents.Ready(tx, agent):
			readinesses.Delete(tx, r.ID) // What was looked at and saved may be hours old.
		case r.Phase == phaseOpen || r.Phase == phaseAnswered:
		case r.Answer == nil:
			move(tx, r, phaseOpen)
		case r.Phase != phaseSent || !agents.Ready(tx, agent): // A new connection hands the answer over again.
			move(tx, r, phaseAnswered)
		case began.Sub(r.Since) >= ConfirmWithin:
			tx.Emit(NoEffect{r})
			r.Answer, r.Handed, r.Typed, r.NoEffect = nil, false, store.Posted{}, true
			move(tx, r, phaseOpen)
		}
	}
	for _, r := range listing.Requests {
		if !idle[r.Session] {
			Ask(tx, agent, store.Request{Request: r, Listed: true}, atDesk)
		}
	}
}
