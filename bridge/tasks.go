package bridge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Send gives OpenCode a task, and waits until it is taken or queued. The task goes the way
// of one from the chat, except that it is not kept if there is no OpenCode to take it.
func (b *Bridge) Send(ctx context.Context, task state.Task) (state.Sent, error) {
	if strings.TrimSpace(task.Text) == "" && len(task.Files) == 0 {
		return state.Sent{}, errors.New("the task is empty")
	}
	t, err := b.locate(ctx, task.Session, task.Directory, true)
	if err != nil {
		return state.Sent{}, err
	}
	task.Directory = t.directory
	var id string
	defer b.updateWithRetry(ctx, func(tx *change.Tx) { tasks.Leave(tx, id) })
	result, err := update(b, func(tx *change.Tx) (tasks.Result, error) {
		id = tasks.Add(tx, store.Task{Task: task, Kind: tasks.Prompt, Agent: t.conn.id, Local: true, Pinned: task.Session != "", Wanted: tx.Now})
		return tasks.Result{}, nil
	})
	if err != nil {
		return state.Sent{}, err
	}
	if !b.await(ctx, func(tx *change.Tx) bool { result = tasks.ResultOf(tx, id); return result.Status != 0 }) {
		return state.Sent{}, ctx.Err()
	}
	sent := state.Sent{Session: result.Session.Session}
	switch {
	case errors.Is(result.Cause, tasks.ErrBusy):
		sent.Busy = true
	case result.Cause != nil:
		return sent, result.Cause
	case result.Status == tasks.Waiting:
		sent.Queued, sent.Task = true, id
	default:
		sent.Steered = result.Session.InTurn()
	}
	return sent, nil
}

// runTasks carries out one OpenCode's tasks and controls, one at a time.
func (b *Bridge) runTasks(ctx context.Context, conn *connection) {
	var run func()
	for b.await(ctx, func(tx *change.Tx) bool {
		if run = nil; !conn.ready(tx) {
			return false
		}
		if control, found := controls.Next(tx, conn.id); found {
			run = func() { b.runControl(ctx, conn, control) }
		} else if turn, s, found := undo.NextNote(tx, conn.id); found {
			run = func() { b.tellAgent(ctx, conn, turn, s) }
		} else if try, found := tasks.Next(tx, conn.id); found {
			run = func() { b.runTask(ctx, conn, try) }
		}
		return run != nil
	}) {
		run()
	}
}

func (b *Bridge) runTask(ctx context.Context, conn *connection, try tasks.Try) {
	err := b.prompt(ctx, conn, &try)
	if err != nil && ctx.Err() != nil {
		return // The connection has ended, and the next one tries again.
	} else if err != nil {
		b.options.Log.Warn("a task did not reach OpenCode", "task", try.Task.ID, "error", err)
	}
	var again bool
	if b.updateWithRetry(ctx, func(tx *change.Tx) {
		again = tasks.Finish(tx, try, err)
		if _, waits := tx.Tasks.Get(try.Task.ID); !waits && err == nil {
			tx.After(func() { b.spool().Remove(try.Task.Files) })
		}
	}) && again {
		wait.For(ctx, 2*time.Second)
	}
}

// prompt makes the calls of one try, and fills in the session if it opens one.
func (b *Bridge) prompt(ctx context.Context, conn *connection, try *tasks.Try) (err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if try.Checks() {
		choices, err := conn.Choices(ctx, try.Task.Directory)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(choices.Commands, func(command state.Choice) bool { return strings.EqualFold(command.ID, try.Task.Command) })
		if i < 0 {
			return tasks.ErrUnknownCommand
		}
		try.Task.Command = choices.Commands[i].ID
		return nil
	}
	if try.Session.ID == "" || try.Task.Kind == tasks.New {
		if try.Session, err = b.open(ctx, conn, try.Task.Directory, try.Task.ID); err != nil || try.Task.Kind == tasks.New && !tasks.IsWork(try.Task) {
			return err
		}
	}
	b.inMemory(func(tx *change.Tx) { tasks.ExpectEcho(tx, *try) })
	prompt := try.Prompt()
	prompt.Folder, prompt.Files = b.options.Attachments, b.spool().Locate(prompt.Files)
	return conn.Prompt(ctx, prompt)
}

// open opens a session and makes it current. task is the id of the one that it is opened for, if any.
func (b *Bridge) open(ctx context.Context, conn *connection, directory, task string) (store.Session, error) {
	opened, err := conn.Open(ctx, directory)
	if err != nil {
		return store.Session{}, err
	}
	return update(b, func(tx *change.Tx) (store.Session, error) {
		tasks.Bind(tx, task, opened.ID)
		return sessions.ChooseFor(tx, sessions.Seen(tx, conn.id, opened.ID, opened), task), nil
	})
}

func (b *Bridge) runControl(ctx context.Context, conn *connection, result controls.Result) {
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	switch c, s := result.Control, result.Session.Session; {
	case c.Kind == controls.Rules:
		runRules(call, conn, &result)
	case c.Kind == controls.Show:
		result.Err = b.showProject(call, conn, result)
	case (c.Kind == controls.Compact || c.Kind == controls.Last) && s.ID == "":
	case c.Kind == controls.Compact:
		result.Err = b.compact(call, conn, s)
	case c.Kind == controls.Last:
		result.Reply, result.Err = lastReply(call, conn, s)
	case c.Kind == controls.StopAgain:
		result.Err = conn.Abort(call, s)
	case c.Kind != controls.Stop && c.Kind != controls.Diff:
		if result.Choices, result.Err = conn.Choices(call, c.Directory); result.Err == nil && s.ID == "" {
			result.Session, result.Err = b.open(call, conn, c.Directory, "")
		}
	case s.ID == "":
	case c.Kind == controls.Stop:
		result.Err = b.stop(call, conn, s, c.Behind)
	default:
		result.Diff, result.Err = conn.Diff(call, s)
	}
	if result.Err == nil || ctx.Err() == nil {
		b.updateWithRetry(ctx, func(tx *change.Tx) { controls.Finish(tx, result) })
	}
}
