package bridge

import (
	"context"
	"sync"
	"time"

	"kirohook/bridge/state"
)

const (
	// callTimeout bounds one call to OpenCode.
	callTimeout = 20 * time.Second
	// returnGrace is how long an OpenCode that has lost its connection still
	// counts as there. Its plugin tries again at least every 2 s.
	returnGrace = 4 * time.Second
	// backlogQuiet is the silence that ends the events which a plugin kept while it was alone.
	backlogQuiet = 30 * time.Millisecond
)

// connection is an Agent that is attached.
type connection struct {
	Agent
	id     string
	hangUp context.CancelFunc
	relist chan struct{}
	// ended is closed when the last of its events has been handled.
	ended chan struct{}
	// parted is when an earlier connection last had this OpenCode, if one did.
	parted time.Time

	// ready says that its first listing is in. handed has when each open
	// request's answer was given to it. Both are touched only within a change.
	ready  bool
	handed map[string]time.Time
	// echoes counts, by session, the Prompted events to come that stored tasks
	// cause. Those choose no session: the person may have moved on since.
	echoes map[string]int
}

// listSoon asks for a fresh listing.
func (conn *connection) listSoon() {
	select {
	case conn.relist <- struct{}{}:
	default:
	}
}

// Attach serves one OpenCode until its connection or ctx ends.
func (b *Bridge) Attach(ctx context.Context, agent Agent) {
	live, hangUp := context.WithCancel(ctx)
	defer hangUp()
	info := agent.Info()
	conn := &connection{
		Agent: agent, id: info.ID, hangUp: hangUp, relist: make(chan struct{}, 1), ended: make(chan struct{}),
		handed: map[string]time.Time{}, echoes: map[string]int{},
	}
	defer close(conn.ended)
	var earlier *connection
	if !b.insist(live, func(c change) { earlier = c.connections[info.ID]; c.connect(conn, info) }) {
		return
	}
	if earlier != nil {
		// The end of a turn that it still holds would withdraw the next turn's requests.
		earlier.hangUp()
		<-earlier.ended
	}
	b.options.Log.Info("OpenCode connected", "id", info.ID, "version", info.Version)
	var workers sync.WaitGroup
	workers.Go(func() { b.handOverAnswers(live, conn) })
	workers.Go(func() { b.runTasks(live, conn) })
	b.readEvents(live, conn)
	hangUp()
	workers.Wait()
	b.inMemory(func(c change) { c.disconnect(conn) })
}

func (c change) connect(conn *connection, info state.Agent) {
	earlier, _ := c.Agents.Get(info.ID)
	info.Seen = c.Now
	c.Agents.Put(info.ID, info)
	c.clearAlarm(alarmAlive, info.ID)
	c.After(func() {
		conn.parted = earlier.Seen
		c.connections[info.ID] = conn
	})
}

// disconnect settles nothing: only the end of the process does.
func (c change) disconnect(conn *connection) {
	c.dropFollowers(conn)
	if c.connections[conn.id] != conn {
		return
	}
	c.options.Log.Info("OpenCode disconnected", "id", conn.id)
	delete(c.connections, conn.id)
	agent, _ := c.Agents.Get(conn.id)
	agent.Seen = c.Now
	c.Agents.Hold(conn.id, agent)
	c.holdAlarm(alarmAlive, conn.id, 200*time.Millisecond)
	c.holdAlarm(alarmTasks, "", returnGrace)
}

// ready returns an agent's connection, if calls can go through it.
func (c change) ready(agent string) *connection {
	if conn := c.connections[agent]; conn != nil && conn.ready {
		return conn
	}
	return nil
}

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
			b.handle(ctx, conn, event)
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
