package inbox

import (
	"cmp"
	"hash/crc32"
	"time"

	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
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
