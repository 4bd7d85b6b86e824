package undo

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// GapOpened is the fact that a project has no checkpoint. It comes once, until one has been made there again.
type GapOpened struct {
	Gap  state.Gap
	Turn store.Turn
}

// GapsChanged is the fact that the level work may now allow more or less in some project.
type GapsChanged struct{}

// busy has the turns that a worker has in hand.
var busy change.Memory[string, bool]

// A Record is a turn whose files are to be recorded: as they are at its Start, or else at its end.
type Record struct {
	store.Turn
	Start bool
}

// NextRecord returns the oldest turn that has something to record. A folder's turns are taken in order.
func NextRecord(tx *change.Tx) (Record, bool) {
	open := liveTurns(tx, func(t store.Turn) bool { return t.Stage != stageDone || runs(t) })
	waits := map[string]bool{}
	for _, t := range open {
		if s, _ := tx.Sessions.Get(t.Session); runs(t) && !s.Busy() { // Its session was deleted.
			end(tx, t, s, nil)
			t, _ = tx.Turns.Get(t.ID)
		}
		if t.Stage == stageDone || t.Stage == stageStarted && runs(t) {
			continue
		}
		if !waits[t.Folder] && !busy.Get(tx, t.ID) {
			if t.Stage == stageStarting && t.Began.Before(tx.Began) && !t.Late {
				t.Late = true // The bridge stopped before it had made the checkpoint.
				tx.Turns.Put(t.ID, t)
			}
			busy.Put(tx, t.ID, true)
			return Record{t, t.Stage == stageStarting}, true
		}
		waits[t.Folder] = true
	}
	return Record{}, false
}

// Located notes a turn's project, ahead of its checkpoint.
func Located(tx *change.Tx, id, project string) {
	t, _ := tx.Turns.Get(id)
	t.Project = project
	tx.Turns.Hold(id, t)
}

// Started notes how the recording of a turn's start went. start is nil if the turn was over before it could be tried.
func Started(tx *change.Tx, id string, start *checkpoint.Start, failure state.Text) {
	t, _ := tx.Turns.Get(id)
	busy.Delete(tx, id)
	switch t.Stage = stageDone; {
	case failure.English != "":
		if t.Flaw = failure; t.Folder != "" { // OpenCode may not have said where the session works.
			openGap(tx, t)
		}
	case start != nil:
		t.Stage, t.Recorded, t.Branch, t.At = stageStarted, true, start.Branch, start.At
		if _, had := tx.Gaps.Get(t.Project); had {
			tx.Gaps.Delete(t.Project)
			tx.Emit(GapsChanged{})
		}
	}
	tx.Turns.Put(id, t)
}

// Ended notes how the recording of a turn's changes went.
func Ended(tx *change.Tx, id string, failure state.Text) {
	t, _ := tx.Turns.Get(id)
	busy.Delete(tx, id)
	t.Stage, t.Saves, t.Active, t.Flaw = stageDone, nil, nil, failure
	tx.Turns.Put(id, t)
}

func openGap(tx *change.Tx, t store.Turn) {
	gap := state.Gap{Project: t.Project, Why: t.Flaw}
	if t.Project == "" {
		gap.Project, gap.Home = t.Folder, true
	}
	old, told := tx.Gaps.Get(gap.Project)
	gap.Waived = old.Waived
	if tx.Gaps.Put(gap.Project, gap); !told {
		tx.Emit(GapsChanged{})
		tx.Emit(GapOpened{gap, t})
	}
}

// Waive lets the level work make changes in a project that has no checkpoint, and reports whether it has none.
func Waive(tx *change.Tx, project string) bool {
	gap, found := tx.Gaps.Get(project)
	if found = found && !gap.Home; found {
		gap.Waived = true
		tx.Gaps.Put(project, gap)
		tx.Emit(GapsChanged{})
	}
	return found
}
