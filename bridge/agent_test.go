package bridge_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"kirohook/bridge/state"
)

var errHungUp = errors.New("the connection has ended")

// connection is an OpenCode as the bridge sees it.
type connection struct {
	*openCode
	life       *life
	events     chan state.Event
	sent       []state.Event
	introduced map[*session]bool
}

func (o *openCode) dial() {
	l := o.w.life
	if o.cut || o.exited || o.conn != nil || l.dead.Load() {
		return
	}
	conn := &connection{openCode: o, life: l, events: make(chan state.Event, 256), introduced: map[*session]bool{}}
	kept := o.kept
	o.conn, o.kept = conn, nil
	for _, event := range kept {
		o.emit(o.w.find(event.Session), event)
	}
	l.workers.Go(func() {
		l.Attach(l.ctx, conn)
		select {
		case <-l.ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
		o.w.mu.Lock()
		defer o.w.mu.Unlock()
		if o.conn == conn {
			o.hangUp()
			o.dial()
		}
	})
}

// hangUp loses the events that are unread. Those, and the last one read, count as unconfirmed.
func (o *openCode) hangUp() {
	conn := o.conn
	if o.conn = nil; conn == nil {
		return
	}
	close(conn.events)
	unconfirmed := 1
	for range conn.events {
		unconfirmed++
	}
	for _, event := range conn.sent[max(0, len(conn.sent)-unconfirmed):] {
		o.emit(nil, event)
	}
}

func (o *openCode) emit(s *session, event state.Event) {
	if o.conn != nil {
		o.introduce(s)
		o.conn.sent = append(o.conn.sent, event)
		o.conn.events <- event
	} else if !o.forgetful && (event.Kind == state.Replied || event.Kind == state.TurnEnded || event.Kind == state.Prompted) {
		o.kept = append(o.kept, event)
	}
}

func (o *openCode) introduce(s *session) {
	if s == nil || o.conn == nil || o.conn.introduced[s] {
		return
	}
	o.conn.introduced[s] = true
	o.emit(o.w.find(s.Parent), state.Event{Kind: state.SessionSeen, Session: s.ID, Info: new(s.Session)})
}

func (w *world) find(id string) *session {
	if i := slices.IndexFunc(w.sessions, func(s *session) bool { return s.ID == id && !s.deleted }); i >= 0 {
		return w.sessions[i]
	}
	return nil
}

// slowly keeps the calls of one name from reaching any OpenCode while something else happens.
func (w *world) slowly(name string, meanwhile func()) {
	over := make(chan struct{})
	defer close(over)
	w.do(func() { w.slow = map[string]chan struct{}{name: over} })
	meanwhile()
}

func (c *connection) call(ctx context.Context, name, subject string, effect func() error) error {
	c.w.mu.Lock()
	slow := c.w.slow[name]
	c.w.mu.Unlock()
	if slow != nil {
		<-slow
	}
	return c.life.call(ctx, func() error {
		if c.conn != c {
			return errHungUp
		} else if c.refuse != nil {
			if err := c.refuse(name, subject); err != nil {
				return err
			}
		}
		return effect()
	})
}

func (c *connection) Info() state.Agent          { return c.info }
func (c *connection) Events() <-chan state.Event { return c.events }

func (c *connection) Stream(on bool) {
	c.w.mu.Lock()
	defer c.w.mu.Unlock()
	c.streaming = on
}

func (c *connection) List(ctx context.Context, known []state.Session) (listing state.Listing, err error) {
	err = c.call(ctx, "list", "", func() error {
		listing.Turns = map[string]state.Turn{}
		for _, unread := range c.sent[len(c.sent)-len(c.events):] {
			if unread.Turn != nil {
				c.outrun = append(c.outrun, unread.Turn.Reply)
			}
		}
		for _, s := range c.w.sessions {
			if shown := s.Session; !s.deleted && !s.old && (s.o == c.openCode || s.Directory == c.info.Directory && s.Parent == "") {
				// Each process has its own turn in a session that two of them share.
				waitsHere := slices.ContainsFunc(c.w.requests, func(r *request) bool { return r.s == s && r.o == c.openCode && r.open() })
				if s.o != c.openCode && !waitsHere {
					shown.State = state.Idle
				}
				if c.forgetful && !shown.Busy() && s.Parent == "" && s.last.ID != "" {
					shown.Started, listing.Turns[s.ID] = s.began, s.last
				}
				listing.Sessions = append(listing.Sessions, shown)
			}
		}
		for _, asked := range known {
			if s := c.w.find(asked.ID); s == nil {
				listing.Sessions = append(listing.Sessions, state.Session{ID: asked.ID, State: state.Gone})
			} else if !s.Busy() && s.last.ID != "" {
				listing.Turns[s.ID] = s.last
			}
		}
		for _, r := range c.w.requests {
			if r.o == c.openCode && r.listed && (!r.aborted || !r.s.Busy()) {
				listing.Requests = append(listing.Requests, r.Request)
			}
		}
		return nil
	})
	return listing, err
}

func (c *connection) Reply(ctx context.Context, to state.Request, answer state.Answer) error {
	return c.call(ctx, "reply", to.Command, func() error {
		r := c.w.requests[slices.IndexFunc(c.w.requests, func(r *request) bool { return r.Source == to.Source })]
		if r.replies = append(r.replies, answer); !r.listed || r.o != c.openCode {
			return state.ErrNotFound
		}
		if !c.deaf {
			r.decide(answer)
		}
		return nil
	})
}

func (c *connection) Open(ctx context.Context, directory string) (opened state.Session, err error) {
	err = c.call(ctx, "open", directory, func() error {
		if directory == "" && len(c.projects) > 1 {
			return &state.ProjectsError{Directories: c.projects}
		}
		c.lastOpened = c.add(state.Session{Directory: directory})
		opened = c.lastOpened.Session
		return nil
	})
	return opened, err
}

func (c *connection) Prompt(ctx context.Context, prompt state.Prompt) error {
	return c.call(ctx, "prompt", prompt.Text, func() error {
		s := c.w.find(prompt.Session.ID)
		if s == nil {
			return fmt.Errorf("the session: %w", state.ErrNotFound)
		}
		if !prompt.Again || !slices.ContainsFunc(s.prompts, func(old state.Prompt) bool { return old.Key == prompt.Key }) {
			if s.Busy() && s.task != "" {
				s.joined = append(s.joined, [2]string{prompt.Text, s.task})
			} else if !s.Busy() {
				s.task = prompt.Text
			}
			s.o, s.prompts = c.openCode, append(s.prompts, prompt)
			if !s.echoless {
				s.emit(state.Event{Kind: state.Prompted})
			}
			if !s.sluggish {
				s.begin()
			}
		}
		return nil
	})
}

func (c *connection) Note(ctx context.Context, s state.Session, text string) error {
	return c.call(ctx, "note", text, func() error { c.w.find(s.ID).notes = append(c.w.find(s.ID).notes, text); return nil })
}

func (c *connection) Abort(ctx context.Context, s state.Session) error {
	return c.call(ctx, "abort", s.ID, func() error { c.w.find(s.ID).end(state.Turn{Result: state.TurnAborted}); return nil })
}

func (c *connection) Choices(context.Context, string) (state.Choices, error) {
	choices := state.Choices{Modes: []state.Choice{{ID: "build"}, {ID: "plan"}}, Commands: []state.Choice{{ID: "review"}}}
	for i := range 12 {
		choices.Models = append(choices.Models, state.Choice{ID: fmt.Sprintf("acme/m%02d", i)})
	}
	return choices, nil
}

func (c *connection) Diff(_ context.Context, s state.Session) (string, error) {
	return "+changed in " + s.Title + " with " + token, nil
}

func (c *connection) Transcript(context.Context, state.Session, int) ([]state.Line, error) {
	return []state.Line{{Text: "the token is " + token}}, nil
}
