package requests

import (
	"errors"
	"slices"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// These are the reasons why an answer does not fit its request.
var (
	ErrUnseen      = errors.New("this request cannot be shown whole, so only OpenCode's own dialog can approve it")
	ErrNeedsChoice = errors.New("this is a question: answer it in the dashboard or the chat, or reject it")
	ErrOptionsOnly = errors.New("this question takes only its options")
	errNoAlways    = errors.New(`"always" cannot be given for this request`)
	errNoScope     = errors.New(`the scope must be "session" or "project"`)
	errNoDecision  = errors.New(`the decision must be "once", "always" or "reject"`)
)

// Stored is the fact that an answer must wait for its OpenCode to connect.
type Stored struct{ Request store.Request }

// Disowned is the fact that a stored answer was taken back, since its user is no longer allowed. Request is as it stood before.
type Disowned struct{ Request store.Request }

// Listeners has the confirm_requests whose caller still waits for the answer.
var Listeners change.Memory[string, bool]

// Answer is where every answer ends, from any place. The first one wins, and a
// later one is late. typed is the message that gave it, if one did.
func Answer(tx *change.Tx, r store.Request, a state.Answer, typed store.Posted) (late bool, err error) {
	if r.Outcome != "" || r.Answer != nil {
		return true, nil
	}
	if err := fits(r, a); err != nil {
		return false, err
	}
	a.At, a.Via = tx.Now, ""
	tx.Redact(&a.Message)
	// Setting Handed here spares the usual answer a second write on its way out.
	r.Answer, r.Typed, r.NoEffect, r.Handed = &a, typed, false, agents.Ready(tx, r.Agent)
	switch {
	case r.Kind == state.KindConfirm:
		settle(tx, r, OutcomeOf(r.Request))
		return false, nil
	case r.Phase == phaseOpen:
		move(tx, r, phaseAnswered)
	default: // The answer waits until a listing has shown that the request is still open.
		tx.Requests.Put(r.ID, r)
	}
	if !r.Handed {
		tx.Emit(Stored{r})
	}
	return false, nil
}

// Answerable reports whether an answer would go to OpenCode at once, with no listing needed first.
func Answerable(r store.Request) bool { return r.Phase == phaseOpen && r.Answer == nil }

// AnswerByRule gives an Answerable request the answer of a level, some rules or a skip.
func AnswerByRule(tx *change.Tx, r store.Request, a state.Answer, rules []state.Rule) {
	r.Used = nil
	for _, rule := range rules {
		r.Used = append(r.Used, rule.ID)
	}
	tx.Redact(&a.Rule)
	if _, err := Answer(tx, r, a, store.Posted{}); err != nil {
		r.NoEffect = true // This keeps it from being tried again.
		tx.Requests.Put(r.ID, r)
		Show(tx, r, state.Text{}, nil)
	}
}

func fits(r store.Request, a state.Answer) error {
	switch {
	case a.Decision == state.Reject:
		return nil
	case a.Decision != state.Once && a.Decision != state.Always:
		return errNoDecision
	case r.Unseen != "":
		return ErrUnseen
	case a.Decision == state.Always && len(r.Offer) == 0:
		return errNoAlways
	case a.Scope != "" && a.Scope != state.ForSession && a.Scope != state.ForProject:
		return errNoScope
	case len(a.Choices) != len(r.Questions):
		return ErrNeedsChoice
	}
	for i, q := range r.Questions {
		if err := FitsQuestion(q, a.Choices[i]); err != nil {
			return err
		}
	}
	return nil
}

// FitsQuestion says why some choices do not answer a question, if they don't.
func FitsQuestion(q state.Question, chosen []string) error {
	if len(chosen) == 0 || len(chosen) > 1 && !q.Several {
		return ErrNeedsChoice
	}
	for _, label := range chosen {
		if !q.Custom && len(q.Options) > 0 && !slices.ContainsFunc(q.Options, func(o state.Option) bool { return o.Label == label }) {
			return ErrOptionsOnly
		}
	}
	return nil
}

// OutcomeOf is the outcome that a request's answer leads to.
func OutcomeOf(r state.Request) state.Outcome {
	switch {
	case r.Answer.Decision == state.Reject:
		return state.Rejected
	case r.Kind == state.KindQuestion:
		return state.Answered
	default:
		return state.Approved
	}
}

// NextAnswer returns the request with the oldest answer that an OpenCode is yet to be handed. A
// session's later answers wait behind one that is held, since a rejection would take that one along.
// They all wait for a stop, which another worker hands over and which they must not overtake.
func NextAnswer(tx *change.Tx, agent string) (store.Request, bool) {
	due := slices.DeleteFunc(Answered(tx), func(r store.Request) bool { return r.Agent != agent })
	slices.SortStableFunc(due, func(a, b store.Request) int { return a.Answer.At.Compare(b.Answer.At) })
	waits := map[string]bool{}
	for _, next := range due {
		if tx.Removed(next.Answer.User) {
			disown(tx, next)
			continue
		}
		if waits[next.Session] = waits[next.Session] || Held(tx, next) || controls.Stopping(tx, next); waits[next.Session] {
			continue
		}
		if !next.Handed {
			next.Handed = true
			tx.Requests.Put(next.ID, next)
		}
		return next, true
	}
	return store.Request{}, false
}

// DisownRemoved takes back the stored answers of users who are no longer allowed.
func DisownRemoved(tx *change.Tx) {
	for _, r := range Open(tx, func(r store.Request) bool { return r.Phase == phaseAnswered && !r.Handed && tx.Removed(r.Answer.User) }) {
		disown(tx, r)
	}
}

func disown(tx *change.Tx, r store.Request) {
	TakeBack(tx, r)
	tx.Emit(Disowned{r})
}

// Handed is an answer as OpenCode gets it. An "always" makes a rule of ours, so OpenCode is told "once".
func Handed(a state.Answer) state.Answer {
	if a.Decision == state.Always {
		a.Decision = state.Once
	}
	return a
}

// Sent records that an answer was handed over. Only OpenCode's reply shows that it counted.
func Sent(tx *change.Tx, id string) {
	if r, _ := tx.Requests.Get(id); r.Phase == phaseAnswered {
		move(tx, r, phaseSent)
	}
}
