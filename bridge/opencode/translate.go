package opencode

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"kirohook/bridge/state"
)

// progress is what the bridge has been told about a session.
type progress struct {
	info state.Session
	// busy says that the last word was TurnStarted; retrying, TurnRetrying.
	busy, retrying bool
	turn, prompt   string
	failure        *failure
	// unread is the user's last message until it is known who wrote it, which byPlugin then says.
	unread   string
	byPlugin bool
	// began is when the running turn did.
	began time.Time
}

// A translator turns a connection's signals into events, in order.
type translator struct {
	*connection
	sessions map[string]*progress
	windows  map[string]int64
}

func (t *translator) translate(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case s, ok := <-t.queue:
			if !ok {
				return nil
			}
			if err := t.handle(ctx, s); err != nil {
				return err
			}
			t.room.Release(s.size)
			if s.handed != nil {
				s.handed()
			}
		}
	}
}

func (t *translator) emit(ctx context.Context, event state.Event) error {
	select {
	case t.events <- event:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// lost reports an error after which the connection cannot be trusted. Any
// other would only come again on a new one.
func lost(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || errors.Is(err, errClosed)
}

func (t *translator) handle(ctx context.Context, s *signal) error {
	if s.Kind == state.SessionDeleted {
		delete(t.sessions, s.Session)
		return t.emit(ctx, s.Event)
	}
	p, err := t.introduce(ctx, s.Session, s.Info, 0)
	if errors.Is(err, state.ErrNotFound) {
		if s.Kind != state.Asked && s.Kind != state.Replied && s.Kind != state.Retracted {
			return nil
		}
		// A form can belong to no session, and still needs an answer.
		p = &progress{info: state.Session{ID: s.Session, Directory: t.Info().Directory}}
		err = t.emit(ctx, state.Event{Kind: state.SessionSeen, Session: s.Session, Info: new(p.info)})
	}
	if err != nil {
		return err
	}
	news := true
	switch s.Kind {
	case "":
		p.failure, news = s.failure, false
	case state.SessionSeen:
		if s.Info.Context.Used > 0 {
			s.Info.Context.Window = t.window(ctx, p.info)
		}
		news, p.unread = p.learn(*s.Info), cmp.Or(s.prompt, p.unread)
	case state.Prompted:
		if news = p.prompt != s.prompt && p.info.Parent == "" && !t.headless; news {
			p.prompt, p.unread = s.prompt, s.prompt
			err = t.readAuthor(ctx, p)
			news = !p.byPlugin
		}
	case state.TurnStarted:
		if !p.busy {
			err = t.readAuthor(ctx, p)
			p.began = time.Now()
		}
		news, s.ByProgram = !p.busy || p.retrying, p.byPlugin
		p.busy, p.retrying, p.failure = true, false, nil
	case state.TurnRetrying:
		p.busy, p.retrying = true, true
	case state.TurnEnded:
		p.failure = cmp.Or(s.failure, p.failure)
		s.Turn, err = t.end(ctx, s.Session, p, *s.ending)
		news = s.Turn != nil
	case state.ToolCalled:
		if s.toDos != nil {
			err = t.emit(ctx, state.Event{Kind: state.SessionSeen, Session: s.Session, Info: &state.Session{ID: s.Session, ToDos: s.toDos}})
		}
	case state.Asked:
		if news = !t.replied.has(s.ask.Source); news {
			s.Request = new(t.describe(ctx, *s.ask, p.info.Directory))
			s.Request.Automatic = t.automatic.expects(*s.ask)
		}
	case state.Replied, state.Retracted:
		t.replied.add(s.Source)
	default:
	}
	if err != nil || !news {
		return err
	}
	if s.finish != nil {
		s.finish(ctx, &s.Event)
	}
	return t.emit(ctx, s.Event)
}

// readAuthor finds out whether a plugin wrote a root session's last message.
func (t *translator) readAuthor(ctx context.Context, p *progress) (err error) {
	if p.unread != "" && p.info.Parent == "" && !t.headless {
		p.byPlugin, err = t.dialect.byPlugin(ctx, p.info.ID, p.unread)
	}
	p.unread = ""
	return err
}

// maxDepth bounds a chain of subagents, in case it is a loop.
const maxDepth = 16

// introduce makes sure that the bridge has seen a session and its parents.
func (t *translator) introduce(ctx context.Context, id string, given *state.Session, depth int) (*progress, error) {
	if p := t.sessions[id]; p != nil {
		return p, nil
	}
	p := &progress{}
	var err error
	if given != nil && given.Directory != "" {
		p.info = *given
	} else if p.info, err = t.dialect.session(ctx, id); lost(err) || errors.Is(err, state.ErrNotFound) {
		return nil, err
	} else if err != nil {
		t.log.Warn("cannot read a session", "session", id, "error", err)
		p.info = state.Session{Directory: t.Info().Directory}
	}
	p.info.ID = id
	if p.info.Parent != "" && depth < maxDepth {
		if _, err := t.introduce(ctx, p.info.Parent, nil, depth+1); lost(err) {
			return nil, err
		}
	}
	remember(t.sessions, id, p)
	return p, t.emit(ctx, state.Event{Kind: state.SessionSeen, Session: id, Info: new(p.info)})
}

// learn takes in the set fields of info, and reports whether any was new.
func (p *progress) learn(info state.Session) bool {
	was := p.info
	p.info.Title, p.info.Directory = cmp.Or(info.Title, was.Title), cmp.Or(info.Directory, was.Directory)
	p.info.Model, p.info.Mode = cmp.Or(info.Model, was.Model), cmp.Or(info.Mode, was.Mode)
	p.info.Tokens, p.info.Cost = cmp.Or(info.Tokens, was.Tokens), cmp.Or(info.Cost, was.Cost)
	p.info.Context = cmp.Or(info.Context, was.Context)
	return p.info != was
}

// An ending is OpenCode's word that a session went idle.
type ending struct {
	at int64
	// late says that it happened before this connection began.
	late bool
	// last is the assistant's last message, as far as its events have told it.
	last step
}

// oldNews is the age past which a turn that ended unseen is left to List.
const oldNews = time.Hour

// end returns the turn that ended, or nil if the bridge need not hear of it.
func (t *translator) end(ctx context.Context, session string, p *progress, e ending) (*state.Turn, error) {
	busy, cause := p.busy, p.failure
	p.busy, p.retrying, p.failure = false, false, nil
	if e.late && time.Since(time.UnixMilli(e.at)) > oldNews {
		return nil, nil
	}
	// The two are read side by side, so that the outlook delays no report.
	var next outlook
	var reading sync.WaitGroup
	defer reading.Wait()
	if p.info.Parent == "" && !t.headless {
		reading.Go(func() { next = t.dialect.outlook(ctx, session) })
	}
	messages, newer, err := t.lastTurn(ctx, session, e.at)
	if t.headless && errors.Is(err, errClosed) {
		if !busy {
			return nil, nil
		}
		return p.overheard(e, cause), nil
	} else if lost(err) {
		return nil, err
	} else if err != nil {
		t.log.Warn("cannot read a turn", "session", session, "error", err)
		cause = &failure{Name: "KiroHook", Message: "The turn ended, but its result cannot be read: " + err.Error()}
	}
	// The person has moved on at the keyboard, and to hear of an old end would
	// withdraw the requests of the turn that runs now.
	if e.late && newer || errors.Is(err, state.ErrNotFound) {
		return nil, nil
	}
	if len(messages) == 0 {
		if !busy && cause == nil {
			return nil, nil
		}
		messages = []message{{id: session + "@" + time.UnixMilli(e.at).UTC().Format(time.RFC3339), created: e.at}}
	}
	turn := summarise(messages, cause)
	// Version 1 says idle up to three times, and also on an abort with nothing to stop.
	stale := e.at-messages[len(messages)-1].ended() > time.Minute.Milliseconds()
	if !busy && (turn.ID == p.turn || stale) {
		return nil, nil
	}
	p.turn = turn.ID
	turn.Files = t.dialect.changes(ctx, session, messages)
	turn.Plan = t.planOf(ctx, p.info, turn, messages)
	reading.Wait()
	next.mark(&turn)
	return &turn, nil
}
