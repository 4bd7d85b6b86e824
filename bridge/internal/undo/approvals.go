package undo

import (
	"slices"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/store"
)

// NextApproval returns a held approval whose turn has its checkpoint, or is known to have none.
func NextApproval(tx *change.Tx) (store.Request, store.Turn, bool) {
	for _, r := range requests.Answered(tx) {
		if !requests.Held(tx, r) || !agents.Ready(tx, r.Agent) {
			continue
		}
		t, _ := Running(tx, r.Root)
		// A change that went ahead now would be counted to a turn whose end is still being recorded.
		ending := func(other store.Turn) bool {
			return other.Project == t.Project && other.Stage == stageStarted && !runs(other)
		}
		if t.Stage != stageStarting && len(liveTurns(tx, ending)) == 0 && requests.Prepare(tx, r) {
			return r, t, true
		}
	}
	return store.Request{}, store.Turn{}, false
}

// Release lets an approval go to OpenCode. saved says that files were saved for it.
func Release(tx *change.Tx, r store.Request, saved bool) {
	requests.Release(tx, r)
	t, found := Running(tx, r.Root)
	if !found {
		return
	}
	setCall(tx, r, call{turn: t.ID, from: checkpoint.Now().Add(-stampLag)})
	if saved && !slices.Contains(t.Saves, r.ID) {
		t.Saves, t.Touched = append(slices.Clip(t.Saves), r.ID), true
		tx.Turns.Put(t.ID, t)
	}
}
