package chat

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// kindAlert is a message of the watchdog's.
const kindAlert = "alert"

var pauseEndings = map[watchdog.Ending]words.Phrase{
	watchdog.WentOn: words.PauseWentOn, watchdog.TurnEnded: words.PauseTurnEnded,
	watchdog.DayEnded: words.PauseDayEnded, watchdog.BudgetRaised: words.PauseBudgetRaised,
}

func showWatchdog(tx *change.Tx, fact any) {
	switch fact := fact.(type) {
	case watchdog.PauseBegan:
		p := fact.Pause
		root, known := tx.Sessions.Get(p.Session)
		whose, stop := message.Footer{}, button(tx, message.Press{Verb: message.StopAll, ID: p.ID}, words.StopAllButton)
		if known {
			whose, stop = footer(root), stopTurn(tx, root)
		}
		now, past := Lang(tx).Pause(p, whose)
		// It goes with the cards, since it says why they come.
		raiseAlert(tx, p.ID, about(root, kindAlert, state.ClassCard, store.Posted{}), now, past, goOn(tx, p), stop)
	case watchdog.PauseOver:
		closeAlert(tx, fact.Pause.ID, HTML(tx, pauseEndings[fact.How]))
	case watchdog.Stalled:
		text := Lang(tx).Stall(fact.For, fact.Running, footer(fact.Root))
		raiseAlert(tx, fact.ID, report(fact.Root, kindAlert), text, text, stopTurn(tx, fact.Root))
	case watchdog.StallOver:
		closeAlert(tx, fact.ID, HTML(tx, words.StallOver))
	}
}

func stopTurn(tx *change.Tx, root store.Session) state.Button {
	return button(tx, message.Press{Verb: message.Stop, ID: shortid.Of(root.ID)}, words.StopTurnButton)
}

func goOn(tx *change.Tx, p state.Pause) state.Button {
	press := message.Press{Verb: message.GoOn, ID: p.ID}
	if p.Cause == state.InLoop {
		return button(tx, press, words.GoOnButton)
	}
	return button(tx, press, words.GoOnBudgetButton, message.Dollars(p.Budget))
}

func raiseAlert(tx *change.Tx, id string, d store.Delivery, now, past string, buttons ...state.Button) {
	raise(tx, id, d, alert{Past: past}, state.Message{HTML: now, Buttons: [][]state.Button{buttons}})
}

// IsAlert reports whether a message is the one that rang for a pause.
func IsAlert(tx *change.Tx, pause string, posted store.Posted) bool {
	a, _ := alerts.Get(tx.Tx, pause)
	return a.Posted.Message == posted.Message && reachable(tx, a.Posted)
}

// pauseLines names each pause, and gives it a button that ends it.
func pauseLines(tx *change.Tx) (lines string, rows [][]state.Button) {
	lines = firstLines(tx, watchdog.List(tx), listedSessions, func(p state.Pause) string {
		name := words.AllSessions.Label(tx.Settings.Lang)
		if root, known := tx.Sessions.Get(p.Session); known {
			name = Name(root)
		}
		rows = append(rows, []state.Button{button(tx, message.Press{Verb: message.GoOn, ID: p.ID}, words.GoOnInButton, name)})
		return HTML(tx, words.PauseLine, name, message.PauseWhy(p))
	})
	return lines, rows
}

// showPausedTask tells whoever gave a task that the day's budget holds it back.
func showPausedTask(tx *change.Tx, result tasks.Result) {
	switch task := result.Task; {
	case task.User == 0:
	case result.Status == tasks.Dropped:
		Say(tx, task.From, words.CommandPaused, tasks.Text(task))
	default:
		var row []state.Button
		for _, p := range watchdog.List(tx) {
			if p.Cause == state.OverDayBudget {
				row = append(row, goOn(tx, p))
			}
		}
		row = append(row, button(tx, message.Press{Verb: message.Discard, ID: task.ID}, words.Discard))
		Reply(tx, task.From, task.Session, HTML(tx, words.TaskPaused, tasks.Text(task)), row)
	}
}
