package bridge

import (
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// checkAlive watches an OpenCode that is not connected, until it is or its process is gone.
func (c change) checkAlive(id string) {
	agent, known := c.Agents.Get(id)
	switch {
	case !known || c.connections[id] != nil:
		c.clearAlarm(alarmAlive, id)
	case !c.options.Alive(agent):
		c.clearAlarm(alarmAlive, id)
		c.agentGone(id)
	case c.returning(agent) || c.Requests.Any(func(r store.Request) bool { return r.Agent == id }):
		c.holdAlarm(alarmAlive, id, time.Second)
	default:
		c.holdAlarm(alarmAlive, id, 30*time.Second)
	}
}

// returning reports whether an OpenCode is connected, or has had no time to come back yet.
func (c change) returning(agent state.Agent) bool {
	return c.connections[agent.ID] != nil || c.Now.Sub(c.began) < returnGrace || c.Now.Sub(agent.Seen) < returnGrace
}

func (c change) agentGone(id string) {
	c.Agents.Delete(id)
	for _, r := range c.openRequests(func(r store.Request) bool { return r.Agent == id }) {
		if r.Handed {
			c.settle(r, state.Vanished) // It may have run, with no time left to say so.
		} else {
			c.settle(r, state.Withdrawn)
		}
	}
	for _, s := range c.Sessions.Where(func(s store.Session) bool { return s.Agent == id && s.State != state.Gone }) {
		if s.Busy() && s.Parent == "" {
			c.announce(s, words.Exited, name(s))
		}
		c.rest(s, state.Gone)
	}
	for _, task := range c.Tasks.Where(func(task store.Task) bool { return task.Agent == id }) {
		task.Agent, task.Stage = "", stageUnplaced
		c.Tasks.Put(task.ID, task)
	}
	c.placeTasks()
}
