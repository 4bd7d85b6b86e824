package bridge

import (
	"maps"
	"time"

	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

var (
	turnSeen  = store.Note[bool]{Name: "turn", Life: 30 * 24 * time.Hour}
	lastReply = store.Note[string]{Name: "reply", Life: keptGone}
)

func (c change) beginTurn(s store.Session) store.Session {
	s.Started, s.Problem, s.Reported = c.Now, "", false
	if s.Parent == "" && c.settings.Progress > 0 {
		c.setAlarm(alarmProgress, s.ID, c.settings.Progress)
	}
	return s
}

// turnGoes records that a turn is working or retrying.
func (c change) turnGoes(s store.Session, now state.SessionState, problem string) store.Session {
	began := !s.Busy()
	if began {
		s = c.beginTurn(s)
	}
	s.State, s.Problem = now, problem
	c.hide(&s.Problem)
	// Only a turn that is stored as running is looked for after a crash.
	if began {
		c.Sessions.Put(s.ID, s)
	} else {
		c.Sessions.Hold(s.ID, s)
	}
	return s
}

// firstSight reports whether this is the first that the bridge hears of a turn's end.
func (c change) firstSight(s store.Session, turn state.Turn) bool {
	if turn.ID == "" {
		return true
	}
	seen, _ := turnSeen.Get(c.Tx, s.ID, turn.ID)
	if !seen {
		turnSeen.Put(c.Tx, true, s.ID, turn.ID)
	}
	return !seen
}

// turnEnded handles the event, and reports whether it was news.
func (c change) turnEnded(conn *connection, session string, turn state.Turn) bool {
	s := c.owned(conn, session)
	fresh := c.firstSight(s, turn)
	c.doubtVanished(session)
	c.withdrawOrDoubt(conn, session, !fresh && s.Busy())
	if fresh {
		c.endTurn(s, turn)
	}
	return fresh
}

// endTurn gives a root session's finished turn its one report, and a failed one its one error.
func (c change) endTurn(s store.Session, turn state.Turn) {
	c.hide(&turn.Reply, &turn.Error, &turn.ErrorType)
	if turn.Reply != "" {
		lastReply.Put(c.Tx, message.Clip(turn.Reply, 64<<10), s.ID)
	}
	after := state.Idle
	s.Problem = ""
	if turn.Result == state.TurnFailed {
		after, s.Problem = state.Failed, message.Clip(turn.Error, 1000)
	}
	switch {
	case s.Parent != "":
	case turn.Result == state.TurnFailed:
		c.post(about(s, "error", state.ClassReport), c.lang.Error(turn.Error, turn.ErrorType, footer(s))...)
	case turn.Result == state.TurnFinished && !s.Reported && c.hasChat():
		c.post(about(s, kindReport, state.ClassReport), c.lang.Report(message.Report{
			Footer: footer(s), Content: turn.Reply, Files: turn.Files, Took: turn.Took, Cost: turn.Cost,
		})...)
	}
	c.rest(s, after)
}

// rest stores a session as no longer running.
func (c change) rest(s store.Session, now state.SessionState) {
	c.clearAlarm(alarmProgress, s.ID)
	outbox.Drop(c.Tx, "the turn has ended", func(d store.Delivery) bool { return d.Slot == progressSlot(s.ID) })
	if s.Progress.Message != 0 {
		c.closeProgress(s, s.Progress)
	}
	maps.DeleteFunc(c.calls, func(_ string, call toolCall) bool { return call.session == s.ID })
	if s.Busy() {
		s.Updated = c.Now
	}
	s.State, s.Tool, s.Reported, s.Progress = now, "", false, store.Posted{}
	c.Sessions.Put(s.ID, s)
}
