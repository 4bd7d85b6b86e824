package watchdog

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// PauseBegan is the fact that the level and the allow rules are paused.
type PauseBegan struct{ Pause state.Pause }

// PauseOver is the fact that a pause holds nothing up any more. It may come twice for one pause.
type PauseOver struct {
	Pause state.Pause
	How   Ending
}

// Ending is how a pause came to its end.
type Ending int

// The endings.
const (
	WentOn Ending = iota
	TurnEnded
	DayEnded
	BudgetRaised
)

var (
	// pauses has them all, oldest first: at most one for each root session, and one for the day.
	pauses = store.Note[[]state.Pause]{Name: "pauses"}
	// resumed has when each root session's last pause ended, and under "" the day's.
	resumed change.Memory[string, time.Time]
)

func allPauses(tx *change.Tx) []state.Pause {
	all, _ := pauses.Get(tx.Tx)
	return all
}

func findPause(tx *change.Tx, match func(state.Pause) bool) (state.Pause, bool) {
	all := allPauses(tx)
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i], true
	}
	return state.Pause{}, false
}

// pauseOf returns a root session's own pause, or with "" the day's.
func pauseOf(tx *change.Tx, root string) (state.Pause, bool) {
	return findPause(tx, func(p state.Pause) bool { return p.Session == root })
}

// Find returns a pause by its id.
func Find(tx *change.Tx, id string) (state.Pause, bool) {
	return findPause(tx, func(p state.Pause) bool { return p.ID == id })
}

// Holding returns the cause of a pause that holds a root session, or "" if none does. For no session, that is the day's.
func Holding(tx *change.Tx, root string) state.PauseCause {
	p, _ := findPause(tx, func(p state.Pause) bool { return p.Session == root || p.Session == "" })
	return p.Cause
}

// ResumedAt is when the last pause that held a root session ended, or zero.
func ResumedAt(tx *change.Tx, root string) time.Time {
	return slices.MaxFunc([]time.Time{resumed.Get(tx, root), resumed.Get(tx, "")}, time.Time.Compare)
}

// List lists the pauses that people are shown, oldest first. One whose work has
// stopped is left out, since a person's next task ends it.
func List(tx *change.Tx) []state.Pause {
	return slices.DeleteFunc(allPauses(tx), func(p state.Pause) bool {
		s, _ := tx.Sessions.Get(p.Session)
		return p.Session != "" && !s.Busy()
	})
}

// pause begins a pause, unless its session has one already.
func pause(tx *change.Tx, p state.Pause) {
	if _, paused := pauseOf(tx, p.Session); paused {
		return
	}
	root, _ := tx.Sessions.Get(p.Session)
	agent, _ := tx.Agents.Get(root.Agent)
	p.ID, p.Since, p.Unheld = shortid.New(), tx.Now, p.Unheld || agent.ApprovesAll
	pauses.Put(tx.Tx, append(allPauses(tx), p))
	tx.Emit(PauseBegan{p})
}

func lift(tx *change.Tx, p state.Pause, how Ending) {
	pauses.Put(tx.Tx, slices.DeleteFunc(allPauses(tx), func(other state.Pause) bool { return other.ID == p.ID }))
	resumed.Put(tx, p.Session, tx.Now)
	tx.Emit(PauseOver{p, how})
}

// Resume ends a pause at a person's word. A loop's calls are then counted anew, and a budget may be spent once more.
func Resume(tx *change.Tx, p state.Pause) {
	lift(tx, p, WentOn)
	if p.Cause == state.OverDayBudget {
		extendDay(tx)
		return
	}
	if forgetEnded(tx, p.Session); p.Cause == state.OverTurnBudget {
		extendTurn(tx, p.Session)
	}
	checkTurn(tx, p.Session) // A loop's pause may have hidden that the budget has gone too.
}
