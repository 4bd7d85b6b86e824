package inbox

import (
	"slices"
	"time"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// undecided is a task that waits for the person to choose one of some sessions.
type undecided struct {
	Task     store.Task `json:"task"`
	Sessions []string   `json:"sessions"`
}

// UndecidedLife is how long a message waits to be told its session, and so how long a file that no task names may be needed.
const UndecidedLife = 24 * time.Hour

var undecideds = store.Note[undecided]{Name: "undecided", Life: UndecidedLife}

// give makes the message a task, or a part of one.
func (in incoming) give() {
	task := in.task(tasks.Prompt, in.wording())
	if in.quoted() != "" && in.Quote.File != nil {
		task.Files = append(slices.Clone(task.Files), *in.Quote.File)
	}
	in.noteGiven()
	switch candidates := in.subject.Sessions(in.tx); {
	case len(candidates) > 1:
		in.askWhichSession(task, candidates)
		return
	case len(candidates) == 1:
		task.Session, task.Directory = candidates[0].ID, candidates[0].Directory
	}
	tasks.AddPart(in.tx, task, tasks.Piece{Typed: in.Text, Forward: in.foreign(), Linger: in.Linger})
}

func (in incoming) askWhichSession(task store.Task, candidates []store.Session) {
	const most = 20
	id, waiting := shortid.New(), undecided{Task: task}
	var rows [][]state.Button
	for i, s := range candidates[:min(len(candidates), most)] {
		waiting.Sessions = append(waiting.Sessions, s.ID)
		rows = append(rows, []state.Button{message.Press{Verb: message.SendTo, ID: id, Option: i}.Button(message.Label(chat.Name(s)))})
	}
	undecideds.Put(in.tx.Tx, waiting, id)
	chat.Reply(in.tx, in.here, "", chat.HTML(in.tx, words.WhichSession), rows...)
}

// sessionPressed sends a task to the session that was chosen for it, and reports whether it still waited for that.
func (in incoming) sessionPressed(press message.Press) bool {
	waiting, _ := undecideds.Get(in.tx.Tx, press.ID)
	if press.Option >= len(waiting.Sessions) {
		return false
	}
	s, known := in.tx.Sessions.Get(waiting.Sessions[press.Option])
	if !known {
		return false
	}
	undecideds.Delete(in.tx.Tx, press.ID)
	task := waiting.Task
	task.Session, task.Directory, task.Wanted = s.ID, s.Directory, in.tx.Now
	chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, words.TaskGoes, tasks.Text(task)))
	tasks.AddPart(in.tx, task, tasks.Piece{})
	return true
}
