package bridge

import (
	"context"
	"sync"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
)

// callTimeout bounds one call to OpenCode.
const callTimeout = 20 * time.Second

// connection is an Agent that is attached.
type connection struct {
	Agent
	id     string
	hangUp context.CancelFunc
	relist chan struct{}
	// ended is closed when the last of its events has been handled.
	ended chan struct{}
	// lastSeen is when an earlier connection last had this OpenCode, if one did.
	lastSeen time.Time
}

// connections has each OpenCode's newest connection.
var connections change.Memory[string, *connection]

// ready reports whether calls can go through the connection.
func (conn *connection) ready(tx *change.Tx) bool {
	return conn != nil && connections.Get(tx, conn.id) == conn && agents.Ready(tx, conn.id)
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
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	info := agent.Info()
	conn := &connection{Agent: agent, id: info.ID, hangUp: hangUp, relist: make(chan struct{}, 1), ended: make(chan struct{})}
	defer close(conn.ended)
	var earlier *connection
	if !b.updateWithRetry(ctx, func(tx *change.Tx) {
		earlier, conn.lastSeen = connections.Get(tx, conn.id), agents.Connect(tx, info)
		connections.Put(tx, conn.id, conn)
		agents.CheckAll(tx, b.options.Alive)
		projects.See(tx, info.Directory)
	}) {
		return
	}
	if earlier != nil {
		// It may still hold the end of a turn, which would withdraw the next turn's requests if it came late.
		earlier.hangUp()
		<-earlier.ended
	}
	b.options.Log.Info("OpenCode connected", "id", info.ID, "version", info.Version)
	var workers sync.WaitGroup
	workers.Go(func() { b.handOverAnswers(ctx, conn) })
	workers.Go(func() { b.runTasks(ctx, conn) })
	b.readEvents(ctx, conn)
	hangUp()
	workers.Wait()
	b.inMemory(func(tx *change.Tx) {
		undo.Disconnected(tx, conn.id)
		unfollow(tx, func(f follower) bool { return f.conn == conn })
		if tasks.ForgetEchoes(tx, conn.id); connections.Get(tx, conn.id) == conn {
			tx.Log.Info("OpenCode disconnected", "id", conn.id)
			connections.Delete(tx, conn.id)
			agents.Disconnect(tx, conn.id)
			tasks.RouteAlarm.Hold(tx, "", agents.ReturnGrace)
		}
	})
}
