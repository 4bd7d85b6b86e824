package inbox

import (
	"cmp"
	"hash/crc32"
	"time"

	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/store"
)

// given has a checksum of the text of each message that was a task. Telegram also
// reports an edit when only a link's preview or a reaction has changed.
var given = store.Note[uint32]{Name: "given", Life: 7 * 24 * time.Hour}

func (in incoming) checksum() uint32 { return crc32.ChecksumIEEE([]byte(cmp.Or(in.Markdown, in.Text))) }

func (in incoming) noteGiven() {
	given.Put(in.tx.Tx, in.checksum(), in.here.Chat, in.here.Message, in.here.Bot)
}

// edit changes the task that the message gave, and returns why it did not, if it did not.
func (in incoming) edit() (ignored string) {
	before, wasTask := given.Get(in.tx.Tx, in.here.Chat, in.here.Message, in.here.Bot)
	switch {
	case !wasTask:
		in.say(words.EditUseless)
		return "the edited message is no waiting task"
	case before == in.checksum():
		return "the edit changes no text"
	}
	in.noteGiven()
	task, changed := tasks.Edit(in.tx, in.here, in.wording())
	if !changed {
		in.say(words.EditLate)
		return "its task no longer waits"
	}
	in.say(words.TaskEdited, tasks.Text(task))
	return ""
}

// editTimed changes the task that a "/kiro at" gave, and reports whether that still waited and the edit could be read.
func (in incoming) editTimed(args string) bool {
	task, waits := tasks.GivenBy(in.tx, in.here)
	at, text, read := message.ReadTime(args, task.From.At.In(in.tx.Now.Location()))
	if !waits || len(task.Parts) > 0 || task.Kind != tasks.Prompt || task.Steer || !task.Began.IsZero() || !read || text == "" {
		return false
	}
	// One whose time has come keeps its place in the queue, or its pause.
	if due := task.At.IsZero() && !task.Queued.IsZero(); !due && at.Sub(task.At).Abs() >= time.Minute {
		at, _, _ = message.ReadTime(args, in.tx.Now)
		return tasks.Reschedule(in.tx, task.ID, text, at) == nil
	}
	if text != task.Text {
		task.Text = text
		in.tx.Tasks.Put(task.ID, task)
		in.say(words.TaskEdited, text)
	}
	return true
}
