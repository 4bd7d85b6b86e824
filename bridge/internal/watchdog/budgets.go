package watchdog

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
)

// A tab is the dollars of a turn or a day.
type tab struct {
	Spent float64 `json:"spent,omitempty"`
	// Accepted is what had been spent when the person last said to go on. The budget counts from there.
	Accepted float64 `json:"accepted,omitempty"`
}

// over leaves room for the error of adding up fractions.
func (t tab) over(budget float64) bool { return budget > 0 && t.Spent-t.Accepted > budget+1e-9 }

// midnightCheck bounds the wait for a new day, since a timer stands still while the machine sleeps.
const midnightCheck = 5 * time.Minute

func checkTurn(tx *change.Tx, root string) {
	if w, _ := watches.Get(tx.Tx, root); w.over(tx.Settings.BudgetTurn) && !w.Stopped {
		pause(tx, state.Pause{Cause: state.OverTurnBudget, Session: root, Spent: w.Spent, Budget: tx.Settings.BudgetTurn})
	}
}

func checkDay(tx *change.Tx) {
	if day, _ := ledgers.Get(tx.Tx, dayOf(tx.Now)); day.over(tx.Settings.BudgetDay) {
		pause(tx, state.Pause{Cause: state.OverDayBudget, Spent: day.Spent, Budget: tx.Settings.BudgetDay})
	}
}

func extendTurn(tx *change.Tx, root string) {
	w, _ := watches.Get(tx.Tx, root)
	w.Accepted = w.Spent
	watches.Put(tx.Tx, w, root)
}

func extendDay(tx *change.Tx) {
	day, _ := ledgers.Get(tx.Tx, dayOf(tx.Now))
	day.Accepted = day.Spent
	ledgers.Put(tx.Tx, day, dayOf(tx.Now))
}

// reviewBudgets follows the calendar and the settings. It returns how soon to look for a new day, or 0 if that does not matter.
func reviewBudgets(tx *change.Tx) (again time.Duration) {
	if tx.Unconfigured {
		return 0 // It is not known what the budgets are.
	}
	for _, p := range allPauses(tx) {
		switch p.Cause {
		case state.OverTurnBudget:
			if w, _ := watches.Get(tx.Tx, p.Session); !w.over(tx.Settings.BudgetTurn) {
				lift(tx, p, BudgetRaised)
			}
		case state.OverDayBudget:
			if day, _ := ledgers.Get(tx.Tx, dayOf(tx.Now)); dayOf(p.Since) != dayOf(tx.Now) {
				lift(tx, p, DayEnded)
			} else if !day.over(tx.Settings.BudgetDay) {
				lift(tx, p, BudgetRaised)
			}
		case state.InLoop:
		}
	}
	if tx.Settings.BudgetDay == 0 {
		return 0
	}
	if checkDay(tx); Holding(tx, "") == "" {
		return 0
	}
	year, month, day := tx.Now.Local().Date()
	if left := time.Date(year, month, day+1, 0, 0, 0, 0, time.Local).Sub(tx.Now); left > 0 {
		return min(left, midnightCheck)
	}
	return midnightCheck // Summer time can skip midnight itself.
}
