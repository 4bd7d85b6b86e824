package bridge

import (
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/feed"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const pruneAlarm change.Alarm = "prune"

// react hands a fact to the other rules that depend on it, and then to the chat.
func react(tx *change.Tx, fact any) {
	switch fact := fact.(type) {
	case agents.Exited:
		requests.Withdraw(tx, func(r store.Request) bool { return r.Agent == fact.Agent })
		sessions.AgentExited(tx, fact.Agent)
		tasks.RouteAlarm.Hold(tx, "exited", 0) // The chat hears of the crash first, and then of the queue.
	case sessions.Renamed:
		requests.Retitle(tx, fact.Session)
	case sessions.Deleted:
		requests.Withdraw(tx, func(r store.Request) bool { return r.Session == fact.Session })
		feed.Forget(tx, fact.Session)
		rules.Prune(tx)
	case sessions.TurnOver:
		rules.TurnOver(tx, fact)
		feed.TurnOver(tx, fact.Session.ID)
		sessions.Settle(tx, fact.Session.ID)
	case sessions.Paused:
		tx.Emit(requests.NeedsListing{Agent: fact.Session.Agent}) // A subagent that only seems to run would hold the report for ever.
	case sessions.Unwanted:
		controls.Add(tx, store.Control{Kind: controls.StopAgain, Session: fact.Session.ID, From: store.Posted{At: tx.Now}})
	case sessions.Resumed:
		controls.Spare(tx, fact.Session)
	case sessions.Began:
		undo.Began(tx, fact.Session, fact.Unheard)
		tasks.Began(tx, fact.Session)
	case undo.GapsChanged:
		rules.Reconsider(tx)
	case sessions.Stopped:
		undo.Stopped(tx, fact)
		rules.Stopped(tx, fact)
		feed.TurnOver(tx, fact.Session.ID)
		tasks.WorkStopped(tx, fact)
		if fact.Turn != nil {
			publish(tx, state.Event{Kind: state.TurnEnded, Session: fact.Session.ID, Turn: fact.Turn})
		}
	case requests.NeedsListing:
		if conn := connections.Get(tx, fact.Agent); conn != nil {
			tx.After(conn.listSoon)
		}
	case requests.Asked:
		undo.Asked(tx, fact.Request)
		rules.Asked(tx, fact.Request)
	case requests.Opened:
		announceHeld(tx, fact.Request.Request)
	case requests.Settled:
		undo.Settled(tx, fact.Request)
		rules.Settled(tx, fact.Request)
		feed.Settled(tx, fact.Request.Request)
		tasks.Settled(tx, fact.Request)
		passOnAnswer(tx, fact.Request)
	}
	watchOver(tx, fact)
	trackProjects(tx, fact)
	chat.Show(tx, fact)
}

// ring hands an alarm that is due to the rule that set it.
func (b *Bridge) ring(tx *change.Tx, kind change.Alarm, subject string) {
	switch kind {
	case agents.AliveAlarm:
		agents.CheckAlive(tx, subject, b.options.Alive)
	case requests.Deadline:
		requests.Overdue(tx, subject)
	case sessions.PauseAlarm:
		sessions.PauseOver(tx, subject)
	case tasks.GatherAlarm:
		tasks.Gathered(tx, subject)
	case tasks.RouteAlarm:
		requests.DisownRemoved(tx)
		routeAll(tx)
	case chat.RemindAlarm:
		chat.Remind(tx, subject)
	case chat.ProgressAlarm:
		chat.ShowProgress(tx, subject)
	case pruneAlarm:
		tx.Prune(tx.Settings.Retention)
		sessions.Prune(tx)
		rules.Prune(tx)
		tasks.Prune(tx)
		watchdog.Prune(tx)
		b.sweepIncoming(tx)
		routeAll(tx)
		pruneAlarm.Set(tx, "", time.Hour)
	}
}

func routeAll(tx *change.Tx) {
	tasks.Route(tx)
	controls.Route(tx)
}
