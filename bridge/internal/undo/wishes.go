package undo

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Result is the fact that a wish from the chat has been carried out, or has failed.
type Result struct {
	Wish store.Wish
	Undo state.Undo
	Err  error
}

// A Refusal is why a wish is not carried out.
type Refusal struct {
	Cause Cause
	// Where is the project that has NoTurn, or the session that is StillWorking. Turn is the one that is Flawed.
	Where string
	Turn  store.Turn
}

func (r Refusal) Error() string { return string(r.Cause) }

// Cause is the kind of a Refusal.
type Cause string

// The causes.
const (
	NoTurn        Cause = "no turn"
	NothingUndone Cause = "nothing undone"
	Forgotten     Cause = "forgotten"
	Flawed        Cause = "flawed"
	StillWorking  Cause = "still working"
)

// place is a turn's project, or its folder while it has none.
func place(t store.Turn) string { return cmp.Or(t.Project, t.Folder) }

// Find returns the turn that a wish means. Its Directory must be a project, or a session's folder.
func Find(tx *change.Tx, wish state.UndoWish) (store.Turn, error) {
	if wish.Turn != "" {
		if t, known := tx.Turns.Get(wish.Turn); known {
			return t, nil
		}
		return store.Turn{}, Refusal{Cause: Forgotten}
	}
	there, _ := newest(tx, func(t store.Turn) bool { return wish.Directory == "" || t.Folder == wish.Directory })
	where := cmp.Or(place(there), wish.Directory)
	turns := tx.Turns.Where(func(t store.Turn) bool { return place(t) == where && (!wish.Redo || !t.Undone.IsZero()) })
	switch {
	case len(turns) > 0 && wish.Redo:
		return slices.MaxFunc(turns, func(a, b store.Turn) int { return a.Undone.Compare(b.Undone) }), nil
	case len(turns) > 0:
		return slices.MaxFunc(turns, bySeq), nil
	case wish.Redo:
		return store.Turn{}, Refusal{Cause: NothingUndone}
	}
	return store.Turn{}, Refusal{Cause: NoTurn, Where: where}
}

// Claim takes a turn for an undo or a redo, or says why that is refused. ready is false while the
// changes of a turn in its project are still being recorded. A claim lasts until Finish.
func Claim(tx *change.Tx, id string, redo bool) (wish checkpoint.Wish, ready bool, err error) {
	t, known := tx.Turns.Get(id)
	near := func(other store.Turn) bool {
		return policy.Within(place(other), t.Project) || policy.Within(t.Project, other.Project)
	}
	if working, found := newest(tx, func(other store.Turn) bool { return near(other) && runs(other) }); found {
		s, _ := tx.Sessions.Get(working.Session)
		return wish, true, Refusal{Cause: StillWorking, Where: cmp.Or(s.Title, state.Project(s.Directory))}
	}
	switch {
	case !known:
		return wish, true, Refusal{Cause: Forgotten}
	case !t.Whole():
		return wish, true, Refusal{Cause: Flawed, Turn: t}
	case t.Stage != stageDone || busy.Get(tx, id) || tx.Turns.Any(func(other store.Turn) bool { return near(other) && other.Stage != stageDone }):
		return wish, false, nil
	}
	wish = checkpoint.Wish{Turn: checkpoint.Turn{ID: t.ID, Project: t.Project}, Redo: redo, Branch: t.Branch}
	for _, other := range tx.Turns.Where(nil) {
		if other.Project == t.Project && other.Session != t.Session && other.Touched && !other.Began.After(t.Ended) && !t.Began.After(other.Ended) {
			wish.Beside = append(wish.Beside, other.ID)
		}
	}
	busy.Put(tx, id, true)
	return wish, true, nil
}

// Finish ends a claim, and returns what came of it. If files were restored, the agent is to be told.
func Finish(tx *change.Tx, wish checkpoint.Wish, files state.UndoFiles, done bool) state.Undo {
	t, _ := tx.Turns.Get(wish.ID)
	busy.Delete(tx, t.ID)
	u := state.Undo{UndoFiles: files, Turn: t.ID, Project: t.Project, Title: t.Title, Ended: t.Ended, Redo: wish.Redo, Done: done}
	switch {
	case done && !wish.Redo:
		t.Untold, t.Undone = note(u), tx.Now
	case done:
		if t.Untold = note(u); files.Left == 0 {
			t.Undone = time.Time{}
		}
	case files.Undone && t.Undone.IsZero(): // A restore that a crash cut short has left the turn partly undone.
		t.Undone = tx.Now
	default:
		return u
	}
	tx.Turns.Put(t.ID, t)
	return u
}

// Wish queues a wish from the chat, unless the same one waits already.
func Wish(tx *change.Tx, t store.Turn, wish store.Wish) {
	if !slices.ContainsFunc(t.Wishes, func(w store.Wish) bool {
		return w.Redo == wish.Redo && w.Seal == wish.Seal && w.From.Message == wish.From.Message
	}) {
		t.Wishes = append(slices.Clip(t.Wishes), wish)
		tx.Turns.Put(t.ID, t)
	}
}

// NextWish claims a turn for its oldest wish from the chat. It answers those that are refused.
func NextWish(tx *change.Tx) (checkpoint.Wish, store.Wish, bool) {
	for _, t := range liveTurns(tx, func(t store.Turn) bool { return len(t.Wishes) > 0 && !busy.Get(tx, t.ID) }) {
		if claimed, ready, err := Claim(tx, t.ID, t.Wishes[0].Redo); err != nil {
			Granted(tx, t.ID, Result{Wish: t.Wishes[0], Err: err})
			tx.Wake()
		} else if ready {
			return claimed, t.Wishes[0], true
		}
	}
	return checkpoint.Wish{}, store.Wish{}, false
}

// Granted takes a turn's oldest wish off its list, and reports what came of it.
func Granted(tx *change.Tx, id string, result Result) {
	t, _ := tx.Turns.Get(id)
	t.Wishes = t.Wishes[1:]
	tx.Turns.Put(id, t)
	tx.Emit(result)
}
