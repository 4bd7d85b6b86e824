package bridge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	recentDeliveries = 100
	// shownGone is how long a session stays in the status after its OpenCode.
	shownGone = time.Hour
	// watchEvery is the least time between two states for one watcher.
	watchEvery = 25 * time.Millisecond
)

// sessionView returns a function that gives a session as people are shown it.
func (c change) sessionView() func(store.Session) state.Session {
	waiting := map[string]bool{}
	for _, r := range c.Requests.Where(nil) {
		waiting[r.Session], waiting[r.Root] = true, true
	}
	current, _ := c.lastChosen(nil)
	return func(s store.Session) state.Session {
		if waiting[s.ID] && s.Busy() {
			s.State = state.Waiting
		}
		s.Current = s.ID == current.ID
		return s.Session
	}
}

// Status is the present state.
func (b *Bridge) Status() (state.Status, error) {
	return decide(b, func(c change) (state.Status, error) { return c.status(), nil })
}

func (c change) status() state.Status {
	status := state.Status{
		Version:  c.options.Version,
		Sessions: []state.Session{}, Pending: []state.Request{}, Agents: []state.Agent{},
		Deliveries: []state.Delivery{}, Received: []state.Delivery{},
		Links: c.health(), Settled: c.HistoryMark(), Tasks: c.Tasks.Len(), Muted: c.muted(),
	}
	view := c.sessionView()
	for _, s := range c.newestSessions(func(s store.Session) bool { return s.State != state.Gone || c.Now.Sub(s.Updated) < shownGone }) {
		status.Sessions = append(status.Sessions, view(s))
	}
	for _, r := range c.openRequests(nil) {
		status.Pending = append(status.Pending, r.Request)
	}
	for _, d := range c.RecentDeliveries(recentDeliveries) {
		if d.In {
			status.Received = append(status.Received, d.Delivery)
		} else {
			status.Deliveries = append(status.Deliveries, shownDelivery(d))
		}
	}
	for _, agent := range c.Agents.Where(nil) {
		agent.Connected = c.connections[agent.ID] != nil
		status.Agents = append(status.Agents, agent)
	}
	slices.SortFunc(status.Agents, func(a, b state.Agent) int { return cmp.Compare(a.ID, b.ID) })
	return status
}

func shownDelivery(d store.Delivery) state.Delivery {
	if d.Held && d.Live() {
		d.Error = "held back while the chat is muted"
	}
	return d.Delivery
}

// Watch calls send with the present state and after changes, until ctx ends
// or send fails. It holds nothing while send runs, so a slow reader only skips states.
func (b *Bridge) Watch(ctx context.Context, send func(state.Status) error) error {
	for {
		var status state.Status
		var changed <-chan struct{}
		began := time.Now()
		if !b.insist(ctx, func(c change) { status, changed = c.status(), c.Changed() }) {
			return nil
		}
		// A large state is sent less often, so that watching takes a small share of the bridge's time.
		rest := max(watchEvery, 10*time.Since(began))
		if err := send(status); err != nil {
			return err
		}
		wait.For(ctx, min(rest, time.Second))
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

// Summary is the counts for a status line.
func (b *Bridge) Summary() (state.Summary, error) {
	return decide(b, func(c change) (state.Summary, error) {
		var summary state.Summary
		for _, r := range c.Requests.Where(unanswered) {
			summary.Waiting++
			if r.Risk == string(risk.High) {
				summary.High++
			}
		}
		view := c.sessionView()
		summary.Working = len(c.Sessions.Where(func(s store.Session) bool {
			return s.Parent == "" && s.Busy() && view(s).State != state.Waiting
		}))
		for _, link := range c.health() {
			if link.Health == state.Down {
				summary.Trouble++
			}
		}
		return summary, nil
	})
}

// AwaitNeed waits until whether the machine is needed awake differs from was,
// and reports whether that came before ctx ended. It is needed while the
// setting is on and a session works or waits.
func (b *Bridge) AwaitNeed(ctx context.Context, was bool) bool {
	return b.awaitWork(ctx, func(c change) bool {
		return was != (c.settings.KeepAwake && c.Sessions.Any(store.Session.Busy))
	})
}

// History lists settled requests that contain filter, newest first.
func (b *Bridge) History(filter string, limit int) ([]state.Request, error) {
	return decide(b, func(c change) ([]state.Request, error) {
		return c.Tx.History(filter, limit), nil
	})
}
