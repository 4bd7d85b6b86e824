package opencode

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"kirohook/bridge/state"
)

// A survey is what OpenCode lists without being asked about a session.
type survey struct {
	// busy has the State, Problem and RetryAt of each session that is not idle.
	busy   map[string]state.Session
	asks   []ask
	recent []state.Session
	// directories are those whose permissions are worth a look.
	directories []string
}

const (
	recentSessions = 5
	parallelCalls  = 8
)

func (c *connection) List(ctx context.Context, known []state.Session) (state.Listing, error) {
	found, err := c.dialect.survey(ctx)
	if err != nil {
		return state.Listing{}, err
	}
	l := lister{dialect: c.dialect, found: found, listed: map[string]state.Session{}}
	ids := slices.Sorted(maps.Keys(found.busy))
	for _, a := range found.asks {
		ids = append(ids, a.Session)
	}
	for _, s := range slices.Concat(known, found.recent) {
		ids = append(ids, s.ID)
	}
	for _, id := range ids {
		if err := l.add(ctx, id, 0); err != nil {
			return state.Listing{}, err
		}
	}

	requests := make([]*state.Request, len(found.asks))
	turns := make([]*state.Turn, len(l.order))
	read := messageReader(c.dialect.message).once()
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	for i, a := range found.asks {
		group.Go(func() error {
			session := l.listed[a.Session]
			if !session.Busy() || !c.overtaken(ctx, a, session.Directory) {
				a := c.withRunning(ctx, a, session.Directory)
				requests[i] = new(a.complete(c.lookUp(ctx, a, session.Busy(), read), session.Directory))
				requests[i].Automatic = c.automatic.expects(a)
			}
			return ctx.Err()
		})
	}
	missed := c.missedTurns.Load()
	for i, s := range l.order {
		asked := slices.ContainsFunc(known, func(k state.Session) bool { return k.ID == s.ID })
		if v, ok := c.dialect.(*v1); ok && s.Parent == "" && (s.Busy() || asked && s.State != state.Gone) {
			group.Go(func() error {
				l.order[i].ToDos = v.toDos(ctx, s.ID)
				return nil
			})
		}
		if s.State == state.Idle && (asked || missed && s.Parent == "") {
			group.Go(func() (err error) {
				turns[i], l.order[i].Started, err = c.endedTurn(ctx, s)
				return err
			})
		}
	}
	group.Go(func() error {
		c.checkPermissions(ctx, found.directories)
		return nil
	})
	if v, ok := c.dialect.(*v1); ok {
		group.Go(func() error {
			v.learnTools(ctx)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return state.Listing{}, err
	}

	c.missedTurns.Store(false)
	listing := state.Listing{Sessions: l.order, Turns: map[string]state.Turn{}}
	for _, r := range requests {
		// A reply may have come while the listing was being read.
		if r != nil && !c.replied.has(r.Source) {
			listing.Requests = append(listing.Requests, *r)
		}
	}
	for i, turn := range turns {
		if turn != nil {
			listing.Turns[l.order[i].ID] = *turn
		}
	}
	return listing, nil
}

// overtaken reports a request that an aborted turn left behind, which would
// pass for one of the turn that runs now. Its own message may look unfinished.
func (c *connection) overtaken(ctx context.Context, a ask, directory string) bool {
	if a.message == "" || !c.leavesRequests {
		return false
	}
	// If in doubt, the request stays.
	messages, _, _ := c.dialect.history(ctx, a.Session, firstLook)
	later := false
	for _, m := range slices.Backward(messages) {
		switch {
		case m.user:
		case m.id == a.message:
			return m.result == state.TurnAborted || later && (m.completed != 0 || !c.stillRuns(ctx, a, directory))
		case slices.ContainsFunc(m.calls, func(call toolCall) bool { return call.id == a.call }):
			return true // The plugin's word would be on this later call.
		default:
			later = true
		}
	}
	return later && !c.stillRuns(ctx, a, directory)
}

// endedTurn is a session's last turn and when it began, if its messages show that it is over.
// One that only looks idle may be about to start, or run in another OpenCode.
func (c *connection) endedTurn(ctx context.Context, s state.Session) (*state.Turn, time.Time, error) {
	session := s.ID
	messages, _, err := c.lastTurn(ctx, session, math.MaxInt64)
	if lost(err) {
		return nil, time.Time{}, err
	} else if err != nil {
		c.log.Warn("cannot read a turn", "session", session, "error", err)
	}
	if len(messages) == 0 || decisive(messages).result == "" {
		return nil, time.Time{}, nil
	}
	turn := summarise(messages, nil)
	turn.Files = c.dialect.changes(ctx, session, messages)
	turn.Plan = c.planOf(ctx, s, turn, messages)
	c.dialect.outlook(ctx, session).mark(&turn)
	return &turn, moment(messages[0].created), nil
}

// A lister gathers sessions, each once and after its parent.
type lister struct {
	dialect dialect
	found   survey
	listed  map[string]state.Session
	order   []state.Session
}

func (l *lister) add(ctx context.Context, id string, depth int) error {
	if _, ok := l.listed[id]; ok {
		return nil
	}
	var session state.Session
	var err error
	if i := slices.IndexFunc(l.found.recent, func(s state.Session) bool { return s.ID == id }); i >= 0 {
		session = l.found.recent[i]
	} else {
		session, err = l.dialect.session(ctx, id)
	}
	switch {
	case errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused):
		session = state.Session{ID: id, State: state.Gone}
	case err != nil:
		return err
	default:
		session.State, session.Problem = cmp.Or(l.found.busy[id].State, state.Idle), l.found.busy[id].Problem
		session.RetryAt = l.found.busy[id].RetryAt
	}
	l.listed[id] = session
	if session.Parent != "" && depth < maxDepth {
		if err := l.add(ctx, session.Parent, depth+1); err != nil {
			return err
		}
	}
	l.order = append(l.order, session)
	return nil
}
