package tasks

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/store"
)

// Messages lists the ids of the chat messages that gave a task.
func Messages(task store.Task) []int64 {
	ids := []int64{task.From.Message}
	for _, part := range task.Parts {
		if !slices.Contains(ids, part.Message) {
			ids = append(ids, part.Message)
		}
	}
	return ids
}

// GivenBy finds the waiting task that a message gave, or is a part of.
func GivenBy(tx *change.Tx, message store.Posted) (store.Task, bool) {
	found := inOrder(tx, func(task store.Task) bool {
		return task.User != 0 && task.From.Chat == message.Chat && task.From.Bot == message.Bot && slices.Contains(Messages(task), message.Message)
	})
	if len(found) == 0 {
		return store.Task{}, false
	}
	return found[0], true
}

// Edit puts a message's new text in place of its old one, and returns the task
// as it then is. It fails once the task may have reached OpenCode.
func Edit(tx *change.Tx, message store.Posted, text string) (store.Task, bool) {
	task, waits := GivenBy(tx, message)
	if !waits || !task.Began.IsZero() {
		return task, false
	}
	task.Parts = slices.Clone(task.Parts)
	at := 0
	for i, part := range task.Parts {
		skipped := strings.Index(task.Text[at:], part.Text)
		if skipped < 0 {
			break
		}
		if at += skipped; part.Message != message.Message {
			at += len(part.Text)
			continue
		}
		before, after := task.Text[:at], task.Text[at+len(part.Text):]
		if task.Parts[i].Text = text; part.Text == "" { // A file has gained a caption, which needs a line of its own.
			text = strings.Repeat("\n", min(len(before), 1)) + text + strings.Repeat("\n", min(len(after), 1))
		}
		task.Text = before + text + after
		tx.Tasks.Put(task.ID, task)
		return task, true
	}
	return task, false
}

// Reschedule cancels a task, and adds one with a new text and time in its place. That counts as sent now.
func Reschedule(tx *change.Tx, id, text string, at time.Time) error {
	task, err := Cancel(tx, id)
	if err != nil {
		return err
	}
	task.ID, task.Stage, task.Agent = "", "", ""
	task.Text, task.At, task.From.At = text, at, tx.Now
	// One that was queued stays so, which keeps it from changing the current session. It needs a new acknowledgement all the same.
	if added, _ := tx.Tasks.Get(Add(tx, task)); added.Stage == stageTimed && !task.Queued.IsZero() {
		s, _ := tx.Sessions.Get(added.Session)
		tx.Emit(Queued{Task: added, Session: s})
	}
	return nil
}
