package undo

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A person may edit files while the agent thinks, or waits for an answer. So the times at which its
// calls run are noted, by the clock that stamps files, and undo takes back only what changed then.

const (
	// eventLag is how long a call may have run before that is heard of, and stampLag how far a file's time may be behind the clock.
	eventLag = 2 * time.Second
	stampLag = 20 * time.Millisecond
	// Beyond mostSpans, the oldest two become one.
	mostSpans = 1000
)

var (
	// readers change no file. A task's changes are its subagent's calls.
	readers = []string{"read", "list", "glob", "grep", "webfetch", "websearch", "todoread", "todowrite", "question", "skill", "task", "subagent"}
	writers = []string{"bash", "shell", "edit", "write", "patch", "apply_patch", "multiedit"}
)

type activity struct {
	spans []state.Span
	// lost is when the connection ended, while there is none. rejoined is when it last came back.
	lost, rejoined time.Time
}

type callID struct{ session, id string }

type call struct {
	turn string
	from time.Time
	// waits says that it has asked, and has not been let go ahead with a change.
	waits bool
	// early says that it may have written before the checkpoint was made.
	early bool
	// reads says that its tool changes no file, whatever it asks for.
	reads bool
}

var (
	// activities has no entry for a turn that an earlier run of the bridge began, until its OpenCode is back.
	activities change.Memory[string, activity]
	calls      change.Memory[callID, call]
)

func (a activity) with(from, to time.Time) activity {
	// Calls end in order, so a new span can only swallow the last ones.
	kept := len(a.spans)
	for ; kept > 0 && !a.spans[kept-1].To.Before(from); kept-- {
		from = slices.MinFunc([]time.Time{from, a.spans[kept-1].From}, time.Time.Compare)
		to = slices.MaxFunc([]time.Time{to, a.spans[kept-1].To}, time.Time.Compare)
	}
	if a.spans = append(slices.Clone(a.spans[:kept]), state.Span{From: from, To: to}); len(a.spans) > mostSpans {
		a.spans[1].From = a.spans[0].From
		a.spans = a.spans[1:]
	}
	return a
}

func turnOf(tx *change.Tx, session string) (store.Turn, bool) {
	s, _ := tx.Sessions.Get(session)
	return Running(tx, sessions.Root(tx, s).ID)
}

// ToolCalled notes the start or the end of a tool call.
func ToolCalled(tx *change.Tx, session string, tool state.ToolCall) {
	id := callID{session, tool.ID}
	c, known := calls.All(tx)[id]
	reads := slices.Contains(readers, tool.Name)
	// Some providers give every call the same id.
	if known = known && reads == c.reads; known && tool.Status == "running" {
		return
	}
	t, found := turnOf(tx, session)
	if !found {
		return
	}
	writes := slices.Contains(writers, tool.Name)
	if reads {
		c = call{turn: t.ID, waits: true, reads: true}
	} else if !known {
		c = call{turn: t.ID, from: checkpoint.Now().Add(-eventLag), early: writes && t.Stage == stageStarting}
		if rejoined := activities.Get(tx, t.ID).rejoined; tool.Status != "running" && !rejoined.IsZero() {
			c.from = rejoined // It began unheard.
		}
	}
	if tool.Status == "running" {
		calls.Put(tx, id, c)
		return
	}
	if calls.Delete(tx, id); c.waits {
		return
	}
	if a, heard := activities.All(tx)[t.ID]; heard {
		activities.Put(tx, t.ID, a.with(c.from, checkpoint.Now()))
	}
	if ran := afterCall(t, c, writes); ran.Touched != t.Touched || ran.Overtaken != t.Overtaken {
		tx.Turns.Put(t.ID, ran)
	}
}

func afterCall(t store.Turn, c call, writes bool) store.Turn {
	t.Touched, t.Overtaken = t.Touched || writes, t.Overtaken || c.early
	return t
}

// setCall sets the call behind a request, or each call of its session where OpenCode names none.
func setCall(tx *change.Tx, r store.Request, to call) {
	if r.Call != "" {
		if id := (callID{r.Session, r.Call}); !calls.Get(tx, id).reads {
			calls.Put(tx, id, to)
		}
		return
	}
	for id, c := range calls.All(tx) {
		if id.session == r.Session {
			c.early = to.early // It is not known which one waits.
			calls.Put(tx, id, c)
		}
	}
}

// Asked notes that a call waits, and so has changed nothing yet.
func Asked(tx *change.Tx, r store.Request) {
	if t, found := Running(tx, r.Root); found && requests.MayChange(r) {
		setCall(tx, r, call{turn: t.ID, waits: true})
	}
}

// Settled notes a call that OpenCode has let go ahead by itself.
func Settled(tx *change.Tx, r store.Request) {
	t, found := Running(tx, r.Root)
	c := calls.Get(tx, callID{r.Session, r.Call})
	if found && r.Kind != state.KindConfirm && requests.MayChange(r) && r.Outcome != state.Rejected && r.Outcome != state.Withdrawn && (c.waits || r.Call == "" && !r.Handed) {
		setCall(tx, r, call{turn: t.ID, from: checkpoint.Now().Add(-eventLag), early: t.Stage == stageStarting})
	}
}

// Disconnected notes that an OpenCode's calls go unheard from now on.
func Disconnected(tx *change.Tx, agent string) {
	for id, a := range activities.All(tx) {
		t, _ := tx.Turns.Get(id)
		if s, _ := tx.Sessions.Get(t.Session); s.Agent == agent && a.lost.IsZero() {
			a.lost = checkpoint.Now()
			activities.Put(tx, id, a)
		}
	}
}

// Rejoined is for an OpenCode's first listing. Whatever changed while it went unheard may be the agent's work.
func Rejoined(tx *change.Tx, agent string) {
	retryNotes(tx)
	for _, s := range tx.Sessions.Where(func(s store.Session) bool { return s.Agent == agent && s.Parent == "" && s.Busy() }) {
		t, found := Running(tx, s.ID)
		a, heard := activities.All(tx)[t.ID]
		switch now := checkpoint.Now(); {
		case !s.InTurn() && len(sessions.Subagents(tx, s.ID)) == 0: // Its work is about to end.
		case found && (!heard || !a.lost.IsZero()):
			a = a.with(a.lost, now)
			a.lost, a.rejoined = time.Time{}, now
			activities.Put(tx, t.ID, a)
		}
	}
}

// endActivity gives a turn the times at which its calls ran.
func endActivity(tx *change.Tx, t store.Turn, s store.Session, how *state.Turn) store.Turn {
	a, heard := activities.All(tx)[t.ID]
	until := checkpoint.Now()
	if !heard || !a.lost.IsZero() {
		// The end may be heard of hours late, and what has changed since is the person's.
		ended := s.Updated
		if how != nil {
			ended = s.Started.Add(how.Took)
		}
		until = slices.MaxFunc([]time.Time{until.Add(-tx.Now.Sub(ended)), a.lost}, time.Time.Compare).Add(eventLag)
		a = a.with(a.lost, until)
	}
	for id, c := range calls.All(tx) {
		if c.turn != t.ID {
			continue
		}
		if calls.Delete(tx, id); !c.waits {
			a, t = a.with(c.from, until), afterCall(t, c, false)
		}
	}
	activities.Delete(tx, t.ID)
	t.Active = a.spans
	return t
}
