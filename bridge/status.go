package bridge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/health"
	"kirohook/bridge/internal/links"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	recentDeliveries = 100
	// shownGone is how long a session stays in the status after its OpenCode.
	shownGone = time.Hour
)

// Status is the present state.
func (b *Bridge) Status() (state.Status, error) {
	return update(b, func(tx *change.Tx) (state.Status, error) { return b.status(tx), nil })
}

func (b *Bridge) status(tx *change.Tx) state.Status {
	status := state.Status{
		Version:  b.options.Version,
		Sessions: []state.Session{}, Pending: []state.Request{}, Agents: []state.Agent{},
		Deliveries: []state.Delivery{}, Received: []state.Delivery{},
		Links: links.List(tx), Settled: tx.HistoryMark(), Tasks: tx.Tasks.Len(), Muted: chat.Muted(tx), Auto: rules.Auto(tx),
	}
	status.Gaps = tx.Gaps.Where(nil)
	slices.SortFunc(status.Gaps, func(a, b state.Gap) int { return cmp.Compare(a.Project, b.Project) })
	status.Pauses, status.Queue = shownPauses(tx), shownTasks(tx, tasks.List(tx)...)
	status.SpentToday, _ = watchdog.Spend(tx, tx.Now)
	view := sessions.View(tx)
	for _, s := range sessions.Newest(tx, func(s store.Session) bool { return s.State != state.Gone || tx.Now.Sub(s.Updated) < shownGone }) {
		status.Sessions = append(status.Sessions, view(s))
	}
	for _, r := range requests.Open(tx, func(r store.Request) bool { return !r.Quiet }) {
		status.Pending = append(status.Pending, r.Request)
	}
	for _, d := range tx.RecentDeliveries(recentDeliveries) {
		if d.In {
			status.Received = append(status.Received, d.Delivery)
		} else {
			status.Deliveries = append(status.Deliveries, shownDelivery(d))
		}
	}
	for _, agent := range tx.Agents.Where(nil) {
		agent.Connected = agents.Connected(tx, agent.ID)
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

// Summary is the counts for a status line.
func (b *Bridge) Summary() (state.Summary, error) {
	return update(b, func(tx *change.Tx) (state.Summary, error) {
		summary := state.Summary{Paused: len(watchdog.List(tx))}
		if level := rules.Highest(rules.Auto(tx)); level != state.LevelOff {
			summary.Auto = level
		}
		for _, r := range requests.Unanswered(tx) {
			summary.Waiting++
			if r.Risk == string(risk.High) {
				summary.High++
			}
		}
		view := sessions.View(tx)
		summary.Working = len(tx.Sessions.Where(func(s store.Session) bool {
			return s.Parent == "" && s.Busy() && view(s).State != state.Waiting
		}))
		for _, link := range links.List(tx) {
			if link.Health == state.Down || link.Name == links.Outbox {
				summary.Trouble++
			}
		}
		for _, agent := range tx.Agents.Where(nil) {
			if agent.Connected = agents.Connected(tx, agent.ID); health.OfAgent(agent).Health == state.Down {
				summary.Trouble++
			}
		}
		return summary, nil
	})
}

// AwaitNeed waits until whether the machine is needed awake differs from was,
// and reports whether that came before ctx ended. It is needed while the
// setting is on and an OpenCode is there, even an idle one: a sleeping machine
// cannot hear the next task.
func (b *Bridge) AwaitNeed(ctx context.Context, was bool) bool {
	return b.await(ctx, func(tx *change.Tx) bool {
		present := func(agent state.Agent) bool { return agents.Present(tx, agent.ID) }
		return was != (tx.Settings.KeepAwake && (tx.Agents.Any(present) || tx.Sessions.Any(store.Session.Busy)))
	})
}

// History lists settled requests that contain filter, newest first.
func (b *Bridge) History(filter string, limit int) ([]state.Request, error) {
	return update(b, func(tx *change.Tx) ([]state.Request, error) {
		return tx.History(filter, limit), nil
	})
}

// Report shows the trouble of a part outside the bridge, such as the
// settings file. A link that is up is not shown.
func (b *Bridge) Report(link state.Link) {
	b.inMemory(func(tx *change.Tx) {
		if link.Health == state.Up {
			links.Known.Delete(tx, link.Name)
		} else {
			links.Set(tx, link.Name, link)
		}
	})
}
