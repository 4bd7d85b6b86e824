package chat

import (
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// listedTasks is how many tasks one message lists.
	listedTasks = 8
	// InList is the Option of a button under the list of the queue, which is drawn anew after a press.
	InList = 1
)

var (
	suspensions = map[tasks.Why]words.Phrase{
		tasks.Stopped: words.WhyStopped, tasks.Rejected: words.WhyRejected, tasks.Failed: words.WhyFailed,
		tasks.Exited: words.WhyExited, tasks.Unknown: words.WhyUnknown, tasks.Unreached: words.WhyUnreached,
	}
	queueMarks = map[state.QueueState]string{state.SetAside: "⏸ ", state.OverBudget: "⏸ "}
)

// SealOf stands for some tasks, so that a button acts only on those that were shown with it.
func SealOf(shown []store.Task) int {
	var ids string
	for _, task := range shown {
		ids += task.ID
	}
	return Seal(ids)
}

func wholeQueue(verb message.Verb, paused []store.Task) message.Press {
	return message.Press{Verb: verb, ID: shortid.Of(paused[0].Session), Step: SealOf(paused)}
}

// TaskLines lists the first few of some tasks.
func TaskLines(tx *change.Tx, listed []store.Task) string {
	number := 0
	return firstLines(tx, listed, listedTasks, func(task store.Task) string {
		number++
		return HTML(tx, words.QueueLine, number, "", tasks.Text(task))
	})
}

// A suspension is why a session's queue was last paused, and in which chat and by which bot that was said.
type suspension struct {
	Why  tasks.Why    `json:"why"`
	Told store.Posted `json:"told"`
}

var lastSuspension = store.Note[suspension]{Name: "suspension", Life: 30 * 24 * time.Hour}

// retellSuspensions tells of each paused queue again if its buttons are out of reach.
func retellSuspensions(tx *change.Tx) {
	for _, task := range tasks.SuspendedIn(tx, "") {
		if last, known := lastSuspension.Get(tx.Tx, task.Session); known && !reachable(tx, last.Told) {
			s, _ := tx.Sessions.Get(task.Session)
			s.ID = task.Session // A session may be deleted while its tasks wait.
			queueSuspended(tx, tasks.Suspended{Session: s, Why: last.Why})
		}
	}
}

// queueSuspended rings, since nothing more happens in the session until the person says.
func queueSuspended(tx *change.Tx, fact tasks.Suspended) {
	paused := tasks.SuspendedIn(tx, fact.Session.ID)
	if len(paused) == 0 {
		return
	}
	lastSuspension.Put(tx.Tx, suspension{fact.Why, presentChat(tx)}, fact.Session.ID)
	text := HTML(tx, words.QueuePaused, ownerName(tx, paused[0]), suspensions[fact.Why].Text()) + "\n\n" + TaskLines(tx, paused)
	row := []state.Button{
		button(tx, wholeQueue(message.QueueOn, paused), words.GoOnButton),
		button(tx, wholeQueue(message.QueueDrop, paused), words.DropAllButton),
		button(tx, message.Press{Verb: message.Command, ID: "queue"}, words.QueueButton),
	}
	post(tx, report(fact.Session, kindNotice), state.Message{HTML: text, Buttons: [][]state.Button{row}})
}

// QueuePage is one page of the list of the queue, counted from 0.
func QueuePage(tx *change.Tx, page int) (text string, rows [][]state.Button) {
	all := tasks.List(tx)
	if len(all) == 0 {
		return HTML(tx, words.QueueEmpty), nil
	}
	last := (len(all) - 1) / listedTasks
	page = min(page, last)
	lines, owner := []string{HTML(tx, words.QueueHeading, len(all))}, ""
	offered := map[string]bool{}
	var goOn [][]state.Button
	for i := page * listedTasks; i < min(len(all), (page+1)*listedTasks); i++ {
		task := all[i]
		if name := ownerName(tx, task); name != owner {
			lines, owner = append(lines, "", HTML(tx, words.QueueGroup, name)), name
		}
		mark := queueMarks[tasks.StateOf(task)]
		if !task.At.IsZero() {
			mark = "⏰ " + message.Clock(task.At, tx.Now) + " "
		}
		lines = append(lines, HTML(tx, words.QueueLine, i+1, words.Safe(mark), tasks.Text(task)))
		press := message.Press{Verb: message.Discard, ID: task.ID, Step: page, Option: InList}
		row := []state.Button{button(tx, press, words.CancelOne, i+1)}
		if press.Verb = message.Front; i > 0 || tasks.StateOf(task) != state.InLine {
			row = append(row, button(tx, press, words.FrontOne, i+1))
		}
		rows = append(rows, row)
		if paused := tasks.SuspendedIn(tx, task.Session); task.Session != "" && len(paused) > 0 && !offered[task.Session] {
			press = wholeQueue(message.QueueOn, paused)
			press.Option, offered[task.Session] = InList, true
			goOn = append(goOn, []state.Button{button(tx, press, words.GoOnInButton, owner)})
		}
	}
	var turn []state.Button
	if page > 0 {
		turn = append(turn, message.Press{Verb: message.QueuePage, ID: "all", Step: page - 1}.Button("‹"))
	}
	if page < last {
		turn = append(turn, message.Press{Verb: message.QueuePage, ID: "all", Step: page + 1}.Button("›"))
	}
	if rows = append(goOn, rows...); len(turn) > 0 {
		rows = append(rows, turn)
	}
	return strings.Join(lines, "\n"), rows
}
