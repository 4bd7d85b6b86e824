package bridge

import (
	"context"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/feed"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// backlogQuiet is the silence after which a plugin has replayed the events that it kept while it had no bridge.
const backlogQuiet = 30 * time.Millisecond

// readEvents applies events and listings in turn, so that neither overtakes the other.
func (b *Bridge) readEvents(ctx context.Context, conn *connection) {
	quiet := time.NewTimer(backlogQuiet)
	defer quiet.Stop()
	backlogEnds := time.Now().Add(time.Second)
	for {
		select {
		case <-ctx.Done():
			return
		case event, open := <-conn.Events():
			if !open {
				return
			}
			atDesk := event.Kind == state.Asked && b.atDesk(ctx, conn)
			b.updateWithRetry(ctx, func(tx *change.Tx) { apply(tx, conn.id, event, atDesk) })
			if time.Now().Before(backlogEnds) {
				quiet.Reset(backlogQuiet)
			}
		case <-quiet.C:
			backlogEnds = time.Time{}
			conn.listSoon()
		case <-conn.relist:
			if err := b.list(ctx, conn); err != nil && ctx.Err() == nil {
				b.options.Log.Warn("OpenCode did not list its requests", "id", conn.id, "error", err)
				quiet.Reset(2 * time.Second)
			}
		}
	}
}

func apply(tx *change.Tx, agent string, e state.Event, atDesk bool) {
	switch {
	case e.Kind == state.Asked && e.Request != nil && e.Request.Source != "":
		requests.Ask(tx, agent, store.Request{Request: *e.Request}, atDesk)
	case e.Kind == state.Replied && e.Answer != nil && e.Source != "":
		requests.Replied(tx, agent, e.Source, *e.Answer)
	case e.Kind == state.Retracted:
		requests.Retracted(tx, agent, e.Source)
	case e.Session == "":
		tx.Log.Warn("an event was skipped", "kind", e.Kind)
	case e.Kind == state.SessionSeen && e.Info != nil:
		sessions.Seen(tx, agent, e.Session, *e.Info)
	case e.Kind == state.SessionDeleted:
		sessions.Delete(tx, e.Session)
	case e.Kind == state.Prompted:
		sessions.PersonWrote(tx, e.Session)
		tasks.Prompted(tx, agent, e.Session)
	case e.Kind == state.TurnStarted:
		sessions.TurnStarted(tx, sessions.Claim(tx, agent, e.Session), e.ByProgram)
	case e.Kind == state.TurnRetrying:
		sessions.Retrying(tx, sessions.Claim(tx, agent, e.Session), e.Text, e.RetryAt)
	case e.Kind == state.ToolCalled && e.Tool != nil:
		undo.ToolCalled(tx, e.Session, *e.Tool)
		feed.Called(tx, e.Session, *e.Tool)
		if sessions.ToolCalled(tx, e.Session, *e.Tool); e.Tool.Status != "running" {
			rules.CallEnded(tx, e.Session, e.Tool.ID)
		}
	case e.Kind == state.TurnEnded && e.Turn != nil:
		s := sessions.Claim(tx, agent, e.Session)
		requests.TurnEnded(tx, agent, s.ID, !sessions.EndTurn(tx, s, *e.Turn) && s.InTurn())
		return // Followers hear once that the work has stopped, from its fact.
	case e.Kind != state.Said && e.Kind != state.Thought:
		tx.Log.Warn("an event was skipped", "kind", e.Kind, "session", e.Session)
		return
	}
	watchdog.Observe(tx, e)
	publish(tx, e)
}

// list reads OpenCode's own list of requests, which is the truth, and brings ours in line.
func (b *Bridge) list(ctx context.Context, conn *connection) error {
	var busy []state.Session
	b.inMemory(func(tx *change.Tx) {
		for _, s := range tx.Sessions.Where(func(s store.Session) bool { return s.Agent == conn.id && s.Busy() }) {
			busy = append(busy, s.Session)
		}
	})
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	began := time.Now()
	listing, err := conn.List(call, busy)
	if err != nil {
		return err
	}
	info, atDesk := conn.Info(), len(listing.Requests) > 0 && b.atDesk(ctx, conn)
	b.updateWithRetry(ctx, func(tx *change.Tx) {
		if connections.Get(tx, conn.id) == conn {
			sessions.Reconcile(tx, conn.id, listing, conn.lastSeen)
			requests.Reconcile(tx, conn.id, listing, began, atDesk)
			if !agents.Ready(tx, conn.id) {
				undo.Rejoined(tx, conn.id)
				watchdog.Listed(tx, listing)
			}
			agents.Listed(tx, info)
			projects.Listed(tx)
			routeAll(tx)
		}
	})
	return nil
}

func (b *Bridge) atDesk(ctx context.Context, conn *connection) (wanted bool) {
	b.inMemory(func(tx *change.Tx) { wanted = tx.Settings.DeskDelay > 0 && tx.HasChat() })
	return wanted && b.options.AtDesk(ctx, conn.Info())
}
