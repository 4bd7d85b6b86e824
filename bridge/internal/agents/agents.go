// Package agents knows which OpenCodes exist, and which can be called. A lost
// connection settles nothing: only the end of the process does.
package agents

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// ReturnGrace is how long an OpenCode that has lost its connection still
// counts as present. Its plugin tries again at least every 2 s.
const ReturnGrace = 4 * time.Second

// AliveAlarm calls CheckAlive.
const AliveAlarm change.Alarm = "alive"

// Exited is the fact that an OpenCode's process has ended.
type Exited struct{ Agent string }

// connected has each connected OpenCode, and whether its first listing is in.
var connected change.Memory[string, bool]

// Connect records a new connection, and returns when an earlier one last saw this OpenCode.
func Connect(tx *change.Tx, info state.Agent) (lastSeen time.Time) {
	earlier, _ := tx.Agents.Get(info.ID)
	info.Seen = tx.Now
	tx.Agents.Put(info.ID, info)
	connected.Put(tx, info.ID, false)
	AliveAlarm.Clear(tx, info.ID)
	return earlier.Seen
}

// Listed records that an OpenCode has listed its requests, and so is Ready.
func Listed(tx *change.Tx, info state.Agent) {
	info.Seen = tx.Now
	tx.Agents.Hold(info.ID, info)
	connected.Put(tx, info.ID, true)
}

// Disconnect records the end of a connection. It writes nothing, so it cannot fail.
func Disconnect(tx *change.Tx, id string) {
	agent, _ := tx.Agents.Get(id)
	agent.Seen = tx.Now
	tx.Agents.Hold(id, agent)
	connected.Delete(tx, id)
	AliveAlarm.Hold(tx, id, 200*time.Millisecond)
}

// Connected reports whether an OpenCode has a connection.
func Connected(tx *change.Tx, id string) bool {
	_, ok := connected.All(tx)[id]
	return ok
}

// Ready reports whether answers and tasks can go to an OpenCode.
func Ready(tx *change.Tx, id string) bool { return connected.Get(tx, id) }

// GrantKeeper finds an OpenCode that serves every folder, and so may have saved grants.
func GrantKeeper(tx *change.Tx) (id string, found bool) {
	for _, agent := range tx.Agents.Where(func(a state.Agent) bool { return a.Directory == "" && Ready(tx, a.ID) }) {
		return agent.ID, true
	}
	return "", false
}

// Present reports whether an OpenCode is connected, or has had no time to come back yet.
func Present(tx *change.Tx, id string) bool {
	agent, known := tx.Agents.Get(id)
	return known && (Connected(tx, id) || tx.Now.Sub(tx.Began) < ReturnGrace || tx.Now.Sub(agent.Seen) < ReturnGrace)
}

// CheckAlive watches an OpenCode that is not connected, until it is or its process is gone.
func CheckAlive(tx *change.Tx, id string, alive func(state.Agent) bool) {
	agent, known := tx.Agents.Get(id)
	switch {
	case !known || Connected(tx, id):
	case !alive(agent):
		tx.Agents.Delete(id)
		tx.Emit(Exited{id})
	case Present(tx, id) || tx.Requests.Any(func(r store.Request) bool { return r.Agent == id }):
		AliveAlarm.Hold(tx, id, time.Second)
	default:
		AliveAlarm.Hold(tx, id, 30*time.Second)
	}
}

// CheckAll is for when an OpenCode connects. It may replace one whose exit has
// not been noticed, and the tasks that wait for that one must keep their turn.
func CheckAll(tx *change.Tx, alive func(state.Agent) bool) {
	for _, agent := range tx.Agents.Where(nil) {
		CheckAlive(tx, agent.ID, alive)
	}
}
