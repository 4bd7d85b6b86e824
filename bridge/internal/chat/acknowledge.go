package chat

import (
	"cmp"
	"hash/crc32"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A task gets one acknowledgement. If it has to wait, that has buttons, and is rewritten when the wait is over.

// mostMoves is how many other projects an acknowledgement offers.
const mostMoves = 4

// Seal is a number by which a button names a text that is too long for it.
func Seal(text string) int { return int(crc32.ChecksumIEEE([]byte(text)) >> 1) }

// ownerName is what the chat calls the session of a task, or its project.
func ownerName(tx *change.Tx, task store.Task) string {
	s, _ := tx.Sessions.Get(task.Session)
	return cmp.Or(Name(s), state.Project(task.Directory), words.NoPlaceYet.Label(tx.Settings.Lang))
}

func taskQueued(tx *change.Tx, fact tasks.Queued) {
	task := fact.Task
	if task.User == 0 {
		return
	}
	press := func(verb message.Verb) message.Press { return message.Press{Verb: verb, ID: task.ID} }
	row := []state.Button{button(tx, press(message.Discard), words.CancelButton)}
	text := HTML(tx, words.TaskQueued, ownerName(tx, task))
	if fact.Ahead > 0 {
		text, row = HTML(tx, words.TaskBehind, ownerName(tx, task), fact.Ahead), append(row, button(tx, press(message.Front), words.FrontButton))
	}
	rows := [][]state.Button{row}
	if !task.At.IsZero() {
		left := max(task.At.Sub(tx.Now).Round(time.Minute), time.Minute)
		text = HTML(tx, words.TaskTimed, ownerName(tx, task), message.Clock(task.At, tx.Now), message.Duration(left))
	} else {
		if task.Kind == tasks.Prompt {
			rows[0] = append(row, button(tx, press(message.Steer), words.SteerButton))
		}
		text, rows = withWait(tx, fact.Session, text, rows)
	}
	others := tasks.Elsewhere(tx, task)
	for _, folder := range others[:min(len(others), mostMoves)] {
		move := message.Press{Verb: message.Move, ID: task.ID, Step: Seal(folder)}
		rows = append(rows, []state.Button{button(tx, move, words.MoveButton, state.Project(folder))})
	}
	d := about(store.Session{Session: state.Session{ID: task.Session}}, kindReply, state.ClassOutcome, task.From)
	raise(tx, task.ID, d, alert{}, state.Message{HTML: text, Buttons: rows, Silent: true, ReplyTo: task.From.Message})
}

// withWait adds to an acknowledgement that the session is itself waiting for the person, if it is.
func withWait(tx *change.Tx, s store.Session, text string, rows [][]state.Button) (string, [][]state.Button) {
	if s.ID == "" || sessions.View(tx)(s).State != state.Waiting {
		return text, rows
	}
	cards := button(tx, message.Press{Verb: message.Command, ID: "pending"}, words.PendingButton)
	return text + "\n" + HTML(tx, words.SessionWaits), append(rows, []state.Button{cards})
}

func taskStarted(tx *change.Tx, task store.Task, s store.Session) {
	var rows [][]state.Button
	text := HTML(tx, words.TaskSent, Name(s))
	switch {
	case task.Replaces:
		text = HTML(tx, words.Replaced, state.Project(s.Directory))
	case task.Steer && s.Busy():
		text, rows = withWait(tx, s, HTML(tx, words.TaskSteered, Name(s)), nil)
	case len(tasks.Elsewhere(tx, task)) > 0:
		text = HTML(tx, words.TaskSentIn, state.Project(s.Directory), cmp.Or(s.Title, words.Untitled.Label(tx.Settings.Lang)))
	}
	if !closeAcknowledgement(tx, task, text) {
		d := about(store.Session{Session: state.Session{ID: s.ID}}, kindReply, state.ClassOutcome, task.From)
		post(tx, d, state.Message{HTML: text, Buttons: rows, Silent: true, ReplyTo: task.From.Message})
	}
}

// closeAcknowledgement rewrites a task's acknowledgement without its buttons, and reports whether it had such a one.
func closeAcknowledgement(tx *change.Tx, task store.Task, html string) bool {
	return closeAlert(tx, task.ID, html)
}
