package watchdog

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/store"
)

// counted is how much of a session's total is in the books, and when that last grew.
type counted struct {
	Dollars float64   `json:"dollars"`
	At      time.Time `json:"at"`
}

// A ledger is one day's spend.
type ledger struct {
	tab
	// Projects has the dollars by the folder of the root session that spent them.
	Projects map[string]float64 `json:"projects"`
}

const keptSpend = 400 * 24 * time.Hour

var (
	totals  = store.Note[counted]{Name: "counted", Life: 90 * 24 * time.Hour}
	ledgers = store.Note[ledger]{Name: "spend", Life: keptSpend}
	// met has the sessions whose total this run of the bridge has seen.
	met change.Memory[string, bool]
)

// dayOf is a time's day on this machine's calendar.
func dayOf(at time.Time) string { return at.Local().Format(time.DateOnly) }

// Spend is what was spent on the day of a time, in all and by each project's folder.
func Spend(tx *change.Tx, at time.Time) (dollars float64, projects map[string]float64) {
	day, _ := ledgers.Get(tx.Tx, dayOf(at))
	return day.Spent, day.Projects
}

// TurnCost counts a turn's cost where OpenCode keeps no total for a session, as 1.1 does not.
func TurnCost(tx *change.Tx, s store.Session, cost float64) {
	if s.Cost == 0 && cost > 0 {
		before, _ := totals.Get(tx.Tx, s.ID)
		met.Put(tx, s.ID, true)
		countSpend(tx, s, before.Dollars+cost)
	}
}

// countSpend books what a session's total has grown by. OpenCode's total leaves out the session's subagents.
func countSpend(tx *change.Tx, s store.Session, total float64) {
	before, known := totals.Get(tx.Tx, s.ID)
	watched := met.Get(tx, s.ID)
	if !watched {
		met.Put(tx, s.ID, true)
	}
	if known && total <= before.Dollars {
		return
	}
	totals.Put(tx.Tx, counted{total, tx.Now}, s.ID)
	// What an old session had spent, or a fork has copied, is not from today.
	if !known || s.Started.IsZero() {
		return
	}
	root, dollars, when := sessions.Root(tx, s), total-before.Dollars, tx.Now
	if !watched {
		// It was spent while no bridge ran, perhaps days ago, and must not use up today's budget.
		when = before.At
	}
	day, _ := ledgers.Get(tx.Tx, dayOf(when))
	if day.Projects == nil {
		day.Projects = map[string]float64{}
	}
	day.Spent += dollars
	day.Projects[root.Directory] += dollars
	ledgers.Put(tx.Tx, day, dayOf(when))
	if watched || dayOf(when) == dayOf(tx.Now) {
		w, _ := watches.Get(tx.Tx, root.ID)
		w.Spent += dollars
		watches.Put(tx.Tx, w, root.ID)
	}
	Stirred(tx, root.ID)
	checkTurn(tx, root.ID)
	checkDay(tx)
}
