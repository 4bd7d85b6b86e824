// Package controls holds the chat's commands that need an OpenCode but give it
// no work: a stop, a diff or a menu. A control gets one try, and never waits for an OpenCode to start.
package controls

import (
	"cmp"
	"slices"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The kinds of control, of which the last three show a menu. They are stored, so their text never changes.
const (
	Stop = "stop"
	// StopAgain ends a turn that a program began after a stop. Nobody is told.
	StopAgain = "stop again"
	// Last reads the last reply of a session that has none stored.
	Last    = "last"
	Compact = "compact"
	// Show puts the session of a project that was opened on OpenCode's screen. Nobody is told.
	Show = "show"
	Diff = "diff"
	// Rules lists the grants that an OpenCode has saved, or takes back the one that its text names.
	Rules    = "rules"
	Models   = "model"
	Modes    = "agent"
	Commands = "commands"
)

// Result is the fact that a control was carried out, or why it was not.
type Result struct {
	Control store.Control
	Err     error
	// Session is as it stood just before, and zero if there is none.
	Session store.Session
	Diff    string
	Reply   string
	Choices state.Choices
	Grants  []state.Rule
	Revoked state.Rule
}

// Add stores a control, and sends it on its way.
func Add(tx *change.Tx, c store.Control) {
	c.ID, c.Behind = shortid.New()+shortid.New(), tasks.IDs(tx)
	for _, other := range tx.Controls.Where(nil) {
		c.Seq = max(c.Seq, other.Seq+1)
	}
	tx.Controls.Put(c.ID, c)
	Route(tx)
}

// Route finds each control its OpenCode or ends it, and returns those that have one, in order.
func Route(tx *change.Tx) (placed []store.Control) {
	all := tx.Controls.Where(nil)
	slices.SortFunc(all, func(a, b store.Control) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, c := range all {
		places, session := sessions.Locate(tx, c.Session, c.Directory)
		switch {
		case tasks.Stale(tx, c.From.At):
			Finish(tx, Result{Control: c, Err: tasks.ErrStale})
			continue
		case c.Agent != "":
		case c.Session == "" && behind(tx, c, func(task store.Task) bool { return task.Kind == tasks.New }):
			continue // It is meant for the session that is about to be opened.
		case len(places) > 1:
			Finish(tx, Result{Control: c, Err: tasks.ErrSeveralPlaces})
			continue
		case len(places) == 1:
			c.Agent, c.Directory, c.Session = places[0].Agent, places[0].Directory, session
			tx.Controls.Put(c.ID, c)
		}
		if agents.Present(tx, c.Agent) {
			placed = append(placed, c)
			continue
		}
		if Finish(tx, Result{Control: c, Err: sessions.ErrNoOpenCode}); c.Kind == Stop {
			tasks.StopUnreached(tx, c)
		}
	}
	return placed
}

// behind reports whether a matching task that came before a control is about to run.
// One from the queue does not count: a stop is meant to keep it from starting.
func behind(tx *change.Tx, c store.Control, match func(store.Task) bool) bool {
	return tx.Tasks.Any(func(task store.Task) bool {
		return task.Stage == tasks.StagePlaced && (task.Queued.IsZero() || task.Trying()) &&
			agents.Present(tx, task.Agent) && slices.Contains(c.Behind, task.ID) && match(task)
	})
}

// Next returns an OpenCode's next control, with its session. A control lets
// earlier tasks go first, unless they are failing: nothing may hold up a stop.
func Next(tx *change.Tx, agent string) (Result, bool) {
	failing := tx.Tasks.Any(func(task store.Task) bool {
		return task.Stage == tasks.StagePlaced && task.Agent == agent && !task.Began.IsZero() && (task.Failures > 0 || task.Told)
	})
	for _, c := range Route(tx) {
		if c.Agent == agent && (failing || !behind(tx, c, func(task store.Task) bool { return task.Agent == agent })) {
			return Result{Control: c, Session: sessions.In(tx, c.Session, sessions.Place{Agent: agent, Directory: c.Directory})}, true
		}
	}
	return Result{}, false
}

// Stopping reports whether a stop of a request's turn has yet to be carried out.
func Stopping(tx *change.Tx, r store.Request) bool {
	return tx.Controls.Any(func(c store.Control) bool {
		return (c.Kind == Stop || c.Kind == StopAgain) && c.Agent == r.Agent && c.Session != "" && (c.Session == r.Root || c.Session == r.Session)
	})
}

// Spare takes back a session's StopAgain, since a person's task has joined the turn that
// it would end. That turn then counts as work.
func Spare(tx *change.Tx, session string) {
	for _, c := range tx.Controls.Where(func(c store.Control) bool { return c.Kind == StopAgain && c.Session == session }) {
		tx.Controls.Delete(c.ID)
		sessions.Running(tx, sessions.Claim(tx, c.Agent, session), state.Working, "")
	}
}

// Finish ends a control with its result.
func Finish(tx *change.Tx, result Result) {
	if _, stored := tx.Controls.Get(result.Control.ID); stored {
		tx.Controls.Delete(result.Control.ID)
		tx.Emit(result)
	}
}
