package opencode

import (
	"context"
	"slices"
	"sync"
	"time"

	"kirohook/bridge/state"
)

const (
	// briefly is how long a request waits for what is on its way but not needed.
	briefly = 250 * time.Millisecond
	// callPatience is how long it waits for a command: OpenCode 1.1 may
	// snapshot the whole project before it tells of a call that already asks.
	callPatience = 15 * time.Second
)

// matching returns the calls that an ask may be about.
func (a ask) matching(calls []toolCall) []toolCall {
	return slices.DeleteFunc(slices.Clone(calls), func(c toolCall) bool { return c.id != a.call || c.input == nil })
}

// reached reports whether a step has come to an ask's call, and has its input if that is still needed.
func (a ask) reached(now step) bool {
	return slices.ContainsFunc(now.calls, func(c toolCall) bool { return c.id == a.call && (c.input != nil || a.trusted != nil) })
}

// describe completes a request from the plugin and its step's events, or else from OpenCode.
func (c *connection) describe(ctx context.Context, a ask, directory string) state.Request {
	if a.held != nil {
		return a.complete(c.heldStep(ctx, a), directory)
	}
	if a.message == "" {
		return a.complete(step{}, directory)
	}
	a = c.withRunning(ctx, a, directory)
	// What the assistant said is worth a wait only if the call gives no reason of its own.
	if a.trusted != nil {
		if r := a.complete(step{}, directory); r.Reason != "" {
			return r
		}
	}
	now := c.awaitCall(ctx, a, briefly)
	if !a.reached(now) {
		now = c.lookUp(ctx, a, true, c.dialect.message)
	}
	return a.complete(now, directory)
}

type messageReader func(ctx context.Context, session, id string) (message, error)

// once reads each message only once. Parallel calls share one, and it holds the inputs of them all.
func (read messageReader) once() messageReader {
	var reads sync.Map
	return func(ctx context.Context, session, id string) (message, error) {
		first, _ := reads.LoadOrStore([2]string{session, id}, sync.OnceValues(func() (message, error) { return read(ctx, session, id) }))
		return first.(func() (message, error))()
	}
}

// lookUp reads the step that an ask belongs to. If the session is busy, it
// waits for a call that is not there yet.
func (c *connection) lookUp(ctx context.Context, a ask, busy bool, read messageReader) step {
	if a.held != nil && a.message == "" {
		a.message = c.messageWith(ctx, a)
	}
	if a.message == "" {
		return step{}
	}
	m, err := read(ctx, a.Session, a.message)
	if err != nil {
		c.log.Warn("cannot read the call behind a request", "request", a.Source, "error", err)
		return step{}
	}
	patience := briefly
	if a.trusted == nil && a.Command == "" && (a.Kind == state.KindBash || a.Kind == state.KindOutside) {
		patience = callPatience
	}
	if stored := (step{said: m.text, calls: m.calls}); !busy || m.completed != 0 || a.reached(stored) {
		return stored
	}
	return c.awaitCall(ctx, a, patience)
}

// awaitCall waits for the events of an ask's call, and then briefly for the
// end of what the assistant said before it.
func (c *connection) awaitCall(ctx context.Context, a ask, patience time.Duration) step {
	begun := false
	now := c.steps.await(ctx, a.Session, a.message, patience, func(s step) bool {
		// An empty step after one that was not means that the session went idle.
		over := begun && s.message == ""
		begun = s.message != ""
		return over || a.reached(s)
	})
	if now.speaking && a.reached(now) {
		now.said = c.steps.await(ctx, a.Session, a.message, 2*briefly, func(s step) bool { return !s.speaking }).said
	}
	return now
}
