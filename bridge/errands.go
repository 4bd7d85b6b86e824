package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// errand is a task that an OpenCode is about to be called for.
type errand struct {
	store.Task
	// session is zero if there is none yet.
	session store.Session
	again   bool
}

// runTasks carries out the tasks that are placed with one OpenCode, in order.
func (b *Bridge) runTasks(ctx context.Context, conn *connection) {
	var e errand
	for b.awaitWork(ctx, func(c change) (found bool) { e, found = c.nextErrand(conn); return found }) {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		done, err := b.runErrand(call, conn, e)
		cancel()
		projects, unclear := errors.AsType[*state.ProjectsError](err)
		final := errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused) || !isWork(e.Task) && ctx.Err() == nil
		switch {
		case unclear:
			b.withTask(ctx, e.ID, func(c change, task store.Task) { c.askProject(task, projects.Directories) })
		case err == nil || final:
			b.insist(ctx, func(c change) { c.endErrand(e, done, err) })
		case ctx.Err() == nil:
			b.options.Log.Warn("a task did not reach OpenCode", "task", e.ID, "error", err)
			b.withTask(ctx, e.ID, change.cannotStart)
			wait.For(ctx, 2*time.Second)
		}
	}
}

// withTask is a change to a task as it is now stored, if it still is.
func (b *Bridge) withTask(ctx context.Context, id string, do func(change, store.Task)) {
	b.insist(ctx, func(c change) {
		if task, ok := c.Tasks.Get(id); ok {
			do(c, task)
		}
	})
}

func (c change) endErrand(e errand, done func(change), err error) {
	c.Tasks.Delete(e.ID)
	if err != nil {
		c.say(e.From, words.TaskFailed, c.secrets.Replace(err.Error()))
	} else {
		done(c)
	}
	c.placeTasks()
}

func (c change) nextErrand(conn *connection) (errand, bool) {
	if c.Tasks.Len() == 0 || c.ready(conn.id) != conn {
		return errand{}, false
	}
	tasks := c.queuedTasks(func(task store.Task) bool { return task.Stage == stagePlaced && task.Agent == conn.id })
	// A task that keeps failing must not hold up a stop.
	if i := slices.IndexFunc(tasks, func(task store.Task) bool { return task.Kind == taskStop }); i > 0 && !tasks[0].Began.IsZero() {
		tasks[0], tasks[i] = tasks[i], tasks[0]
	}
	for _, task := range tasks {
		// The wall clock, since the other stands still while the machine sleeps.
		if c.Now.Round(0).Sub(task.Wanted.Round(0)) > staleAfter {
			c.askStale(task)
			c.placeTasks()
			continue
		}
		e := errand{Task: task, again: !task.Began.IsZero()}
		var known bool
		if e.session, known = c.Sessions.Get(task.Session); !known {
			e.session, _ = c.sessionIn(place{task.Agent, task.Directory})
		}
		// Every later try must look for this one in the same session.
		if e.Session = e.session.ID; !e.again || e.Session != task.Session {
			e.Began = cmp.Or(e.Began, c.Now)
			c.Tasks.Put(task.ID, e.Task)
		}
		if e.Session != task.Session {
			c.chooseFor(e.Task)
		}
		return e, true
	}
	return errand{}, false
}
