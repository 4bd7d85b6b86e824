package opencode

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"
)

// A step is the assistant's message that is being written, as its events have
// told it so far. A request names only its tool call, and may come before it.
type step struct {
	message string
	said    string
	// speaking says that a text has begun and not ended.
	speaking bool
	// thought is the part that holds the model's reasoning.
	thought string
	calls   []toolCall
	// written has the message's last text, and how it ends.
	written message
	// spent is the cost of the turn's steps so far.
	spent float64
}

// maxCalls bounds the running calls that are remembered for one step.
const maxCalls = 128

// steps holds each working session's step.
type steps struct {
	mu      sync.Mutex
	current map[string]*step
	changed chan struct{}
}

// update changes a session's step, which begins anew with each message.
func (s *steps) update(session, message string, change func(*step)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil {
		s.current = map[string]*step{}
	}
	if now := s.current[session]; now == nil || now.message != message {
		next := &step{message: message}
		if now != nil {
			next.spent = now.spent
		}
		remember(s.current, session, next)
	}
	change(s.current[session])
	s.wake()
}

// forget drops a session's step, and returns it.
func (s *steps) forget(session string) (last step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := s.current[session]; now != nil {
		last = *now
	}
	delete(s.current, session)
	s.wake()
	return last
}

func (s *steps) wake() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// await waits up to limit for a message's step to be ready, and returns it as it then is.
// With no message, it is the session's current step.
func (s *steps) await(ctx context.Context, session, message string, limit time.Duration, ready func(step) bool) step {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		var now step
		s.mu.Lock()
		if current := s.current[session]; current != nil && (current.message == message || message == "") {
			now = *current
			now.calls = slices.Clone(now.calls)
		}
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		if ready(now) || ctx.Err() != nil {
			return now
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// begin records a call, or the input of one that began without. It returns
// the call as it is now known, and whether that is news.
func (s *step) begin(call toolCall) (toolCall, bool) {
	for i, known := range s.calls {
		switch {
		case known.id != call.id:
		case bytes.Equal(known.input, call.input):
			return known, false
		case known.input == nil:
			s.calls[i].input = call.input
			return s.calls[i], true
		}
	}
	if len(s.calls) == maxCalls {
		s.calls = slices.Delete(s.calls, 0, 1)
	}
	s.calls = append(s.calls, call)
	return call, true
}

// end forgets a call and returns what was known of it.
func (s *step) end(id string) toolCall {
	call := toolCall{id: id}
	if i := slices.IndexFunc(s.calls, func(c toolCall) bool { return c.id == id }); i >= 0 {
		call = s.calls[i]
		s.calls = slices.Delete(s.calls, i, i+1)
	}
	return call
}
