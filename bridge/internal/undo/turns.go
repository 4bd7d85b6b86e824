// Package undo holds the rules of checkpoints: when a turn's files are recorded, which
// turn an undo means, and when it is refused. The work on the disk is the workers'.
package undo

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The stages of a turn. They are stored, so their text never changes.
const (
	// stageStarting is yet to have its files recorded, stageStarted its changes, and stageDone neither.
	stageStarting = "starting"
	stageStarted  = "started"
	stageDone     = "done"
)

// mostTurns bounds the turns that are remembered, beside the last of each project.
const mostTurns = 500

func runs(t store.Turn) bool { return t.Ended.IsZero() }

func bySeq(a, b store.Turn) int { return cmp.Compare(a.Seq, b.Seq) }

func newest(tx *change.Tx, match func(store.Turn) bool) (store.Turn, bool) {
	if found := tx.Turns.Where(match); len(found) > 0 {
		return slices.MaxFunc(found, bySeq), true
	}
	return store.Turn{}, false
}

// live has the few turns that run, or for which a worker has something to do, oldest first.
var live = indexed.Index[store.Turn]{
	Key: func(t *store.Turn) (string, bool) {
		return "", runs(*t) || t.Stage != stageDone || t.Untold != "" || len(t.Wishes) > 0
	},
	Compare: func(a, b *store.Turn) int { return cmp.Compare(a.Seq, b.Seq) },
}

// liveTurns lists those that match, oldest first.
func liveTurns(tx *change.Tx, match func(store.Turn) bool) (found []store.Turn) {
	for t := range tx.Turns.Under(&live, "") {
		if match(t) {
			found = append(found, t)
		}
	}
	return found
}

// Running is the turn in which a root session works, if it does.
func Running(tx *change.Tx, root string) (store.Turn, bool) {
	if found := liveTurns(tx, func(t store.Turn) bool { return t.Session == root && runs(t) }); len(found) > 0 {
		return found[len(found)-1], true
	}
	return store.Turn{}, false
}

// Offered is the id of a root session's last turn, if that may have something to undo.
func Offered(tx *change.Tx, root string) string {
	if t, _ := newest(tx, func(t store.Turn) bool { return t.Session == root }); t.Touched && t.Whole() {
		return t.ID
	}
	return ""
}

// Began starts a turn for a root session that has begun to work. With unheard, the work began before that was heard of.
func Began(tx *change.Tx, s store.Session, unheard bool) {
	if !tx.Checkpoints || s.Parent != "" {
		return
	}
	if t, found := Running(tx, s.ID); found {
		end(tx, t, s, nil)
	}
	last, _ := newest(tx, nil)
	t := store.Turn{Seq: last.Seq + 1, Session: s.ID, Folder: s.Directory, Stage: stageStarting, Began: tx.Now, Late: unheard}
	for taken := true; taken; _, taken = tx.Turns.Get(t.ID) {
		t.ID = shortid.New()
	}
	tx.Turns.Put(t.ID, t)
	activities.Put(tx, t.ID, activity{})
}

// Adopt starts a turn for each session that a version with no checkpoints has left at work.
func Adopt(tx *change.Tx) {
	for _, s := range tx.Sessions.Where(store.Session.Busy) {
		if _, found := Running(tx, s.ID); !found {
			Began(tx, s, true)
		}
	}
}

// Stopped ends a root session's turn. One that began and ended unheard is noted too, so that an older turn is never taken for the last.
func Stopped(tx *change.Tx, fact sessions.Stopped) {
	s := fact.Session
	retryNotes(tx)
	if _, found := Running(tx, s.ID); !found && fact.Turn != nil {
		Began(tx, s, true)
	}
	if t, found := Running(tx, s.ID); found {
		end(tx, t, s, fact.Turn)
	}
}

func end(tx *change.Tx, t store.Turn, s store.Session, how *state.Turn) {
	t = endActivity(tx, t, s, how)
	t.Ended, t.Title = tx.Now, s.Title
	t.Touched = t.Touched || how != nil && len(how.Files) > 0
	tx.Turns.Put(t.ID, t)
}

// Prune forgets the turns whose checkpoints have gone, and returns the ids of those that still need theirs.
func Prune(tx *change.Tx) (unfinished []string) {
	turns := tx.Turns.Where(nil)
	slices.SortFunc(turns, bySeq)
	seen := map[string]bool{}
	for i, t := range slices.Backward(turns) {
		age := tx.Now.Sub(slices.MaxFunc([]time.Time{t.Ended, t.Undone}, time.Time.Compare))
		switch {
		case t.Stage != stageDone || runs(t) || len(t.Wishes) > 0:
			unfinished = append(unfinished, t.ID)
		// A project's last turn is kept for longer, so that undo can say what became of it.
		case age > 4*checkpoint.DefaultLimits.Age, seen[t.Project] && (age > checkpoint.DefaultLimits.Age || len(turns)-i > mostTurns):
			tx.Turns.Delete(t.ID)
		}
		seen[t.Project] = true
	}
	return unfinished
}
