package sessions

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Began is the fact that a turn has begun.
type Began struct{ Session store.Session }

// Stopped is the fact that nothing runs in a session any more. Session is as it stood just before.
type Stopped struct {
	Session store.Session
	// Turn is how its turn ended, if that is known. It is set once for each turn.
	Turn *state.Turn
	// Exited says that its OpenCode has exited.
	Exited bool
}

// call names a tool call, whose id is unique only within its session.
type call struct{ session, id string }

var (
	turnSeen = store.Note[bool]{Name: "turn", Life: 30 * 24 * time.Hour}
	// LastReply has each session's last reply, to show when its OpenCode is gone.
	LastReply = store.Note[string]{Name: "reply", Life: keptGone}
	// noticeCalls has the running calls of the MCP tool.
	noticeCalls change.Memory[call, state.Notice]
)

// Running records that a turn is working or retrying.
func Running(tx *change.Tx, s store.Session, now state.SessionState, problem string) store.Session {
	if !s.Busy() {
		s.Started, s.Reported = tx.Now, false
		tx.Emit(Began{s})
	}
	s.State, s.Problem = now, problem
	return save(tx, s)
}

// EndTurn ends a session's turn, unless this end was heard of before, and reports whether it did.
func EndTurn(tx *change.Tx, s store.Session, turn state.Turn) bool {
	if turn.ID != "" {
		if seen, _ := turnSeen.Get(tx.Tx, s.ID, turn.ID); seen {
			return false
		}
		turnSeen.Put(tx.Tx, true, s.ID, turn.ID)
	}
	tx.Redact(&turn.Reply, &turn.Error, &turn.ErrorType)
	if turn.Reply != "" {
		LastReply.Put(tx.Tx, clip.Text(turn.Reply, 64<<10), s.ID)
	}
	after := state.Idle
	if s.Problem = ""; turn.Result == state.TurnFailed {
		after, s.Problem = state.Failed, clip.Text(turn.Error, 1000)
	}
	stop(tx, Stopped{Session: s, Turn: &turn}, after)
	return true
}

func stop(tx *change.Tx, fact Stopped, now state.SessionState) {
	tx.Emit(fact)
	s := fact.Session
	noticeCalls.DeleteWhere(tx, func(c call) bool { return c.session == s.ID })
	if s.Busy() {
		s.Updated = tx.Now
	}
	s.State, s.Tool, s.Reported, s.Progress = now, "", false, store.Posted{}
	save(tx, s)
}

// AgentExited marks an OpenCode's sessions as gone.
func AgentExited(tx *change.Tx, agent string) {
	for _, s := range Newest(tx, func(s store.Session) bool { return s.Agent == agent && s.State != state.Gone }) {
		stop(tx, Stopped{Session: s, Exited: true}, state.Gone)
	}
}

// SetReported records that the running turn has sent its own report.
func SetReported(tx *change.Tx, s store.Session) {
	s.Reported = true
	save(tx, s)
}

// SetProgress records the running turn's progress message.
func SetProgress(tx *change.Tx, s store.Session, progress store.Posted) {
	s.Progress = progress
	save(tx, s)
}

// ToolCalled records the start or the end of a tool call.
func ToolCalled(tx *change.Tx, session string, tool state.ToolCall) {
	s, known := tx.Sessions.Get(session)
	if !known {
		return
	}
	s.Tool, s.Updated = "", tx.Now
	noticeCalls.Delete(tx, call{session, tool.ID})
	if tool.Status == "running" {
		if s.Tool = tool.Name; tool.Subject != "" {
			s.Tool += ": " + tool.Subject
		}
		if tool.Notice != nil {
			noticeCalls.Put(tx, call{session, tool.ID}, *tool.Notice)
		}
	}
	save(tx, s)
}

// Caller finds the session whose running tool call carries a notice. Each call is found once.
func Caller(tx *change.Tx, n state.Notice) (session string, found bool) {
	for c, input := range noticeCalls.All(tx) {
		if input.Format == n.Format && input.Command == n.Command && input.Content == n.Content && input.Message == n.Message {
			noticeCalls.Delete(tx, c)
			return c.session, true
		}
	}
	return "", false
}

// Reconcile brings an OpenCode's sessions in line with its listing, and ends the
// turns whose end the bridge missed. lastSeen is from agents.Connect.
func Reconcile(tx *change.Tx, agent string, listing state.Listing, lastSeen time.Time) {
	for _, listed := range listing.Sessions {
		s, known := tx.Sessions.Get(listed.ID)
		// OpenCodes in one folder share their sessions, and each lists the other's as idle.
		if known && s.Agent != agent && s.State != state.Gone && !listed.Busy() {
			continue
		}
		if s = merge(s, listed); s.Updated.IsZero() {
			s.Updated = tx.Now
		}
		if s.ID, s.Agent = listed.ID, agent; !known || s.State == state.Gone {
			s.State = state.Idle
		}
		turn, ended := listing.Turns[s.ID]
		// A whole turn may have passed with no connection. One that is older than
		// turnSeen remembers might have been reported already.
		missed := !lastSeen.IsZero() && listed.Started.After(lastSeen) && tx.Now.Sub(listed.Started) < turnSeen.Life
		switch {
		case listed.State == state.Gone:
			Delete(tx, s.ID)
		case listed.Busy() && s.Busy():
			Running(tx, s, listed.State, s.Problem)
		case listed.Busy():
			Running(tx, s, listed.State, "")
		case ended && (s.Busy() || missed) && EndTurn(tx, s, turn):
		case s.Busy():
			stop(tx, Stopped{Session: s}, state.Idle)
		default:
			save(tx, s)
		}
	}
}
