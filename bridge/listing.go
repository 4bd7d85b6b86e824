package bridge

import (
	"context"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// vanishGrace is how long a request that is no longer listed stays open, since
// the event that says why may be on its way.
const vanishGrace = time.Second

// list reads OpenCode's own list of requests, which is the truth, and brings ours in line.
func (b *Bridge) list(ctx context.Context, conn *connection) error {
	var known []state.Session
	b.inMemory(func(c change) {
		for _, s := range c.Sessions.Where(func(s store.Session) bool { return s.Agent == conn.id && s.Busy() }) {
			known = append(known, s.Session)
		}
	})
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	began := time.Now()
	listing, err := conn.List(call, known)
	if err != nil {
		return err
	}
	info := conn.Info()
	atDesk := len(listing.Requests) > 0 && b.atDesk(ctx, conn)
	b.insist(ctx, func(c change) {
		if c.connections[conn.id] != conn {
			return
		}
		info.Seen = c.Now
		c.Agents.Hold(conn.id, info)
		c.applySessions(conn, listing)
		c.applyRequests(conn, listing, began, atDesk)
		c.applyTurns(conn, listing)
		c.After(func() { conn.ready = true })
		c.placeTasks()
		c.Wake()
	})
	return nil
}

func (c change) applySessions(conn *connection, listing state.Listing) {
	for _, listed := range listing.Sessions {
		s, known := c.Sessions.Get(listed.ID)
		// OpenCodes in one folder share their sessions, and each lists the other's as idle.
		if known && s.Agent != conn.id && s.State != state.Gone && !listed.Busy() {
			continue
		}
		if listed.State == state.Gone {
			c.sessionDeleted(listed.ID)
			continue
		}
		s = merge(s, listed)
		c.hide(&s.Title)
		s.ID, s.Agent = listed.ID, conn.id
		switch {
		case listed.Busy() && !s.Busy():
			s = c.beginTurn(s)
			fallthrough
		case listed.Busy():
			s.State = listed.State
		case !known || s.State == state.Gone:
			s.State = state.Idle
		}
		if s.Updated.IsZero() {
			s.Updated = c.Now
		}
		c.Sessions.Put(s.ID, s)
	}
}

func (c change) applyRequests(conn *connection, listing state.Listing, began time.Time, atDesk bool) {
	idle := map[string]bool{}
	for _, s := range listing.Sessions {
		idle[s.ID] = !s.Busy()
	}
	listed := map[string]bool{}
	for _, r := range listing.Requests {
		listed[r.Source] = true
	}
	for _, r := range c.openRequests(func(r store.Request) bool { return r.Agent == conn.id }) {
		handed, wasHanded := conn.handed[r.ID]
		if r.Doubted && listed[r.Source] && !idle[r.Session] {
			r.Doubted = false
			c.Requests.Put(r.ID, r)
		}
		switch {
		// The request of an aborted turn stays listed, and a reply to it runs nothing.
		case listed[r.Source] && idle[r.Session], listing.Turns[r.Session].Result == state.TurnAborted && !r.Handed:
			c.settle(r, state.Withdrawn)
		case !listed[r.Source]:
			c.setAlarm(alarmVanish, r.ID, vanishGrace)
		case r.Answer != nil && wasHanded && began.Sub(handed) >= confirmWithin:
			c.noEffect(conn, r)
		default:
			c.clearAlarm(alarmVanish, r.ID)
		}
	}
	for _, r := range listing.Requests {
		if !idle[r.Session] {
			c.asked(conn, r, true, atDesk)
		}
	}
}

// applyTurns ends the turns whose end came while the bridge was not listening.
func (c change) applyTurns(conn *connection, listing state.Listing) {
	for _, listed := range listing.Sessions {
		s, _ := c.Sessions.Get(listed.ID)
		if listed.State != state.Idle || s.Agent != conn.id || !s.Busy() && !c.beganUnheard(conn, listed) {
			continue
		}
		if turn, ok := listing.Turns[s.ID]; ok && c.firstSight(s, turn) {
			c.endTurn(s, turn)
			// The event itself, should it still come, is no longer news.
			c.After(func() { c.publish(state.Event{Kind: state.TurnEnded, Session: s.ID, Turn: &turn}) })
		} else if s.Busy() {
			c.rest(s, state.Idle)
		}
	}
}

// beganUnheard reports whether a session's last turn began after the bridge
// lost this OpenCode. Past turnSeen's life, it might have been reported already.
func (c change) beganUnheard(conn *connection, listed state.Session) bool {
	return !conn.parted.IsZero() && listed.Started.After(conn.parted) && c.Now.Sub(listed.Started) < turnSeen.Life
}
