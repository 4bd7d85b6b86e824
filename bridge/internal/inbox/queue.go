package inbox

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// queue lists the tasks that wait. "cancel ID" takes the id that the command line shows.
func (in incoming) queue(args string) {
	if verb, id, _ := strings.Cut(args, " "); strings.EqualFold(verb, "cancel") && id != "" {
		if task, err := tasks.Cancel(in.tx, strings.TrimSpace(id)); err == nil {
			in.say(words.TaskGone, tasks.Text(task))
			return
		}
		in.say(words.TaskNotQueued)
	}
	text, rows := chat.QueuePage(in.tx, 0)
	chat.Reply(in.tx, in.here, "", text, rows...)
}

func (in incoming) steer(text string) {
	task := in.task(tasks.Prompt, text)
	task.Steer = true
	tasks.Add(in.tx, task)
}

// at holds a task until a time, which is read as of when the person sent it.
func (in incoming) at(args string) {
	sent := slices.MinFunc([]time.Time{in.Sent, in.tx.Now}, time.Time.Compare) // Our clock may be behind Telegram's.
	at, text, read := message.ReadTime(args, sent.In(in.tx.Now.Location()))
	task := in.task(tasks.Prompt, text)
	switch {
	case read && task.Text == "" && len(task.Files) == 0:
		chat.AskForArguments(in.tx, in.here, "at")
	case read:
		task.At = at
		tasks.Add(in.tx, task)
	default:
		if parts := strings.SplitN(args, " ", 2); len(parts) == 2 && strings.ContainsFunc(parts[0], unicode.IsDigit) {
			args = parts[1] // The first word was meant for the time.
		}
		task.Text = args
		tasks.SetAside(in.tx, task, tasks.ErrTime)
	}
}

// taskPressed acts on one task that waits, and reports whether it still did.
func (in incoming) taskPressed(press message.Press) bool {
	task, _ := in.tx.Tasks.Get(press.ID)
	var err error
	var said string
	switch press.Verb {
	case message.Start:
		if said = chat.HTML(in.tx, words.TaskGoes, tasks.Text(task)); !tasks.Resume(in.tx, press.ID, press.Option) {
			return false
		}
	case message.Discard:
		if _, err = tasks.Cancel(in.tx, press.ID); err == nil {
			said = chat.HTML(in.tx, words.TaskGone, tasks.Text(task))
		}
	case message.Front:
		if _, err = tasks.Front(in.tx, press.ID); err == nil && press.Option != chat.InList {
			in.say(words.TaskIsNext, tasks.Text(task))
		}
	case message.Steer:
		_, err = tasks.SteerWith(in.tx, press.ID)
	default:
		folders := tasks.Elsewhere(in.tx, task)
		i := slices.IndexFunc(folders, func(folder string) bool { return chat.Seal(folder) == press.Step })
		if i < 0 {
			return false
		}
		if _, err = tasks.Move(in.tx, press.ID, folders[i]); err == nil {
			said = chat.HTML(in.tx, words.TaskMoved, state.Project(folders[i]))
			chat.ForgetAlert(in.tx, task.ID)
		}
	}
	if err != nil {
		in.say(words.TaskNotQueued)
	}
	if press.Verb != message.Start && press.Option == chat.InList {
		in.redrawQueue(press.Step)
	} else if said != "" {
		chat.Rewrite(in.tx, in.here, said)
	}
	return true
}

// queuePressed lets a paused queue go on, or drops it. If it has changed since the button was sent, it is only shown.
func (in incoming) queuePressed(press message.Press) {
	paused := slices.DeleteFunc(tasks.SuspendedIn(in.tx, ""), func(task store.Task) bool { return shortid.Of(task.Session) != press.ID })
	if len(paused) == 0 || chat.SealOf(paused) != press.Step {
		in.redrawQueue(0)
		return
	}
	heading := words.QueueGoesOn
	if press.Verb == message.QueueOn {
		tasks.GoOn(in.tx, paused[0].Session)
	} else {
		heading = words.QueueDropped
		for _, task := range paused {
			_, _ = tasks.Cancel(in.tx, task.ID) // A task that is paused can always be cancelled.
		}
	}
	if press.Option == chat.InList {
		in.redrawQueue(0)
	} else {
		chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, heading)+"\n\n"+chat.TaskLines(in.tx, paused))
	}
}

func (in incoming) redrawQueue(page int) {
	text, rows := chat.QueuePage(in.tx, page)
	chat.Rewrite(in.tx, in.here, text, rows...)
}
