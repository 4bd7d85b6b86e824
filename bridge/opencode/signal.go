package opencode

import (
	"context"
	"errors"

	"kirohook/bridge/state"
)

// A signal is an event as far as it is known without asking OpenCode for more.
type signal struct {
	state.Event
	ask    *ask
	ending *ending
	// failure is an error that the end of the turn will need.
	failure *failure
	// prompt is the id of the message that a Prompted is about, or of a user's message that a SessionSeen came from.
	prompt string
	// toDos is the list that a tool call has written.
	toDos *state.ToDos
	// finish completes the event. It runs in turn, and may call OpenCode.
	finish func(ctx context.Context, event *state.Event)
	// handed runs when the bridge has taken the event.
	handed func()
	size   int64
}

// check refuses a signal that lacks what its kind needs.
func (s *signal) check() error {
	switch {
	case s == nil:
	case s.Session == "":
		return errors.New("it names no session")
	case s.Kind == state.Asked && (s.ask.Source == "" || s.ask.Kind == ""), s.Kind == state.Replied && s.Source == "":
		return errors.New("it names no request")
	case s.Kind == state.Replied && !knownDecision(s.Answer.Decision):
		return errors.New("it has no known decision")
	}
	return nil
}

func replied(session, request string, answer state.Answer) *signal {
	answer.Place = state.InOpenCode
	return &signal{Event: state.Event{Kind: state.Replied, Session: session, Source: request, Answer: &answer}}
}

func knownDecision(d state.Decision) bool {
	return d == state.Once || d == state.Always || d == state.Reject
}
