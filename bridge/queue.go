package bridge

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// shownText bounds a task's text in the status, which every change sends to each dashboard.
const shownText = 4000

func shownTasks(tx *change.Tx, waiting ...store.Task) []state.QueuedTask {
	shown := []state.QueuedTask{}
	for _, task := range waiting {
		text := tasks.Text(task)
		tx.Redact(&text)
		shown = append(shown, state.QueuedTask{
			ID: task.ID, Session: task.Session, Directory: task.Directory, Text: clip.Text(text, shownText), State: tasks.StateOf(task), At: task.At,
		})
	}
	return shown
}

func (b *Bridge) changeTask(id string, how func(*change.Tx, string) (store.Task, error)) (state.QueuedTask, error) {
	return update(b, func(tx *change.Tx) (state.QueuedTask, error) {
		task, err := how(tx, id)
		if err != nil {
			return state.QueuedTask{}, err
		}
		return shownTasks(tx, task)[0], nil
	})
}

// CancelTask takes a task out of the queue.
func (b *Bridge) CancelTask(id string) (state.QueuedTask, error) {
	return b.changeTask(id, tasks.Cancel)
}

// FrontTask makes a task its session's next, even if it was paused or timed.
func (b *Bridge) FrontTask(id string) (state.QueuedTask, error) { return b.changeTask(id, tasks.Front) }

// ResumeQueue ends the pause of a session's queue, or with no session that of all, and returns the tasks that go on.
func (b *Bridge) ResumeQueue(session string) ([]state.QueuedTask, error) {
	return update(b, func(tx *change.Tx) ([]state.QueuedTask, error) {
		if _, known := tx.Sessions.Get(session); !known && session != "" && len(tasks.SuspendedIn(tx, session)) == 0 {
			return nil, noSuchSession(session)
		}
		return shownTasks(tx, tasks.GoOn(tx, session)...), nil
	})
}
