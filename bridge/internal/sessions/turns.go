package sessions

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Began is the fact that a session has begun to work. For a root session it comes once, however
// many turns its subagents and plugins then cause, and Stopped follows once.
type Began struct {
	Session store.Session
	// Unheard says that the work may have begun while its OpenCode was not connected.
	Unheard bool
}

// Stopped is the fact that nothing runs in a session any more. For a root session that includes
// its subagents, and no plugin is about to prompt it on. Session is as it stood just before.
// It comes with no Began only for work that began and ended unheard.
type Stopped struct {
	Session store.Session
	// Turn is how its last turn ended, if that is known. For a root session, its files,
	// time and cost are those of all the work since Began.
	Turn *state.Turn
	// Exited says that its OpenCode has exited.
	Exited bool
	// Prompted says that a person's task ended it, whose own turn is about to begin.
	Prompted bool
}

// TurnOver is the fact that a session's own turn no longer runs, though its work may go on.
// Whoever acts on it may call ExpectPrompt, and must then call Settle.
type TurnOver struct {
	Session store.Session
	// Result is empty if it is not known.
	Result state.TurnResult
	// Cost is the turn's own, without its subagents.
	Cost float64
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

// Running records that a turn is working or retrying. A subagent's keeps its root at work.
func Running(tx *change.Tx, s store.Session, now state.SessionState, problem string) store.Session {
	if root := Root(tx, s); root.ID != s.ID && !root.Busy() {
		root.Agent, root.Started, root.Updated = s.Agent, tx.Now, tx.Now
		tx.Emit(Began{root, !agents.Ready(tx, s.Agent)})
		root.State, root.Paused, root.Problem = state.Working, true, ""
		save(tx, root)
	}
	if !s.Busy() {
		forgetPlan(tx, s.ID)
		if s.Started = tx.Now; !s.ToDos.AnyOpen() {
			s.ToDos = nil // A list that is done was about the work before.
		}
		tx.Emit(Began{s, !agents.Ready(tx, s.Agent)})
	}
	if !s.InTurn() {
		s.Reported = false
		PauseAlarm.Clear(tx, s.ID)
	}
	if now != state.Retrying {
		s.RetryAt = time.Time{}
	}
	s.State, s.Paused, s.Problem = now, false, problem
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
	tx.Redact(&turn.Reply, &turn.Error, &turn.ErrorType, &turn.Task)
	if turn.Compaction && turn.Result == state.TurnFinished {
		s.Context = state.Context{Window: s.Context.Window, Compacted: true}
	}
	if turn.Reply != "" {
		LastReply.Put(tx.Tx, clip.Text(turn.Reply, 64<<10), s.ID)
	}
	switch root := Root(tx, s); {
	case root.Halted && !s.InTurn() && turn.Result == state.TurnAborted:
		return true // The turn was Unwanted, and never counted as work.
	case s.Parent == "":
		pause(tx, s, turn)
	default:
		if root.ID != s.ID && root.Busy() {
			subagentEnded(tx, root, turn)
		}
		stop(tx, Stopped{Session: s, Turn: &turn}, state.Idle)
	}
	turnOver(tx, s, turn)
	return true
}

// loseTurn ends a turn that OpenCode no longer runs, and whose end is not known.
func loseTurn(tx *change.Tx, s store.Session) {
	if s.Parent == "" {
		s.State, s.Paused, s.Tool = state.Working, true, ""
		save(tx, s)
	} else {
		stop(tx, Stopped{Session: s}, state.Idle)
	}
	turnOver(tx, s, state.Turn{})
}

func turnOver(tx *change.Tx, s store.Session, turn state.Turn) {
	noticeCalls.DeleteWhere(tx, func(c call) bool { return c.session == s.ID })
	modelAnswered(tx, s.ID)
	tx.Emit(TurnOver{s, turn.Result, turn.Cost})
}

func stop(tx *change.Tx, fact Stopped, now state.SessionState) {
	s := fact.Session
	if s.Busy() || fact.Turn != nil {
		tx.Emit(fact)
	}
	noticeCalls.DeleteWhere(tx, func(c call) bool { return c.session == s.ID })
	retryingSince.Delete(tx, s.ID)
	if s.Busy() {
		s.Updated, s.Problem = tx.Now, ""
	}
	if s.Busy() && s.Parent == "" {
		works.Delete(tx.Tx, s.ID)
		PauseAlarm.Clear(tx, s.ID)
	}
	if turn := fact.Turn; turn != nil && now == state.Idle {
		if s.Problem = ""; turn.Result == state.TurnFailed {
			now, s.Problem = state.Failed, clip.Text(turn.Error, 1000)
		}
	}
	s.State, s.Paused, s.Tool, s.Reported, s.Progress = now, false, "", false, store.Posted{}
	s.Limited, s.RetryAt = "", time.Time{}
	save(tx, s)
}

// AgentExited marks an OpenCode's sessions as gone. Work that only waited for a plugin's prompt has finished.
func AgentExited(tx *change.Tx, agent string) {
	lives := func(s store.Session) bool { return s.Agent == agent && s.State != state.Gone }
	for _, s := range Newest(tx, func(s store.Session) bool { return lives(s) && s.Paused }) {
		if len(Subagents(tx, s.ID)) == 0 {
			stopWork(tx, Stopped{Session: s, Exited: true})
		}
	}
	gone := Newest(tx, lives)
	for _, s := range gone {
		stop(tx, Stopped{Session: s, Exited: true}, state.Gone)
	}
	for _, s := range gone {
		Settle(tx, s.ID) // Another OpenCode may have taken a subagent's root over.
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
	if tool.Status == "running" {
		modelAnswered(tx, session)
	}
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
	var idle []state.Session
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
		// A turn that began unheard may be a person's, whose subagents an earlier stop must not end.
		if listed.Busy() && !s.InTurn() && !agents.Ready(tx, agent) {
			s.Halted = false
		}
		switch {
		case listed.State == state.Gone:
			Delete(tx, s.ID)
		case listed.State == state.Retrying:
			Retrying(tx, s, cmp.Or(listed.Problem, s.Problem), listed.RetryAt)
		case listed.Busy() && s.Busy():
			Running(tx, s, listed.State, s.Problem)
		case listed.Busy():
			Running(tx, s, listed.State, "")
		default:
			save(tx, s)
			idle = append(idle, listed)
		}
	}
	// A subagent's end goes before its parent's, or the parent would wait to be woken once more.
	for _, listed := range slices.Backward(idle) {
		s, _ := tx.Sessions.Get(listed.ID)
		turn, ended := listing.Turns[s.ID]
		// A whole turn may have passed with no connection. One that is older than
		// turnSeen remembers might have been reported already.
		missed := !lastSeen.IsZero() && listed.Started.After(lastSeen) && tx.Now.Sub(listed.Started) < turnSeen.Life
		switch {
		case ended && (s.Busy() || missed) && EndTurn(tx, s, turn):
		case s.InTurn():
			loseTurn(tx, s)
		}
	}
}
