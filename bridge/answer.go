package bridge

import (
	"errors"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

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
		c.tellOf(r, words.Stored.HTML(c.settings.Lang, r.ID), true)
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
