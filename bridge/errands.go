package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/phrase"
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
		final := errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused) || !isWork(e.Task) && ctx.Err() == nil
		if err != nil && !final {
			b.options.Log.Warn("a task did not reach OpenCode", "task", e.ID, "error", err)
			if ctx.Err() == nil {
				b.insist(ctx, func(c change) {
					if task, ok := c.Tasks.Get(e.ID); ok {
						c.cannotStart(task)
					}
				})
			}
			pause(ctx, 2*time.Second)
			continue
		}
		b.insist(ctx, func(c change) {
			c.Tasks.Delete(e.ID)
			if err != nil {
				c.say(e.From, phrase.TaskFailed, c.secrets.Replace(err.Error()))
			} else {
				done(c)
			}
			c.placeTasks()
		})
	}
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

// runErrand makes a task's calls, and returns the change that records their result.
func (b *Bridge) runErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	if e.Kind == taskStop || e.Kind == taskDiff {
		if e.session.ID == "" {
			return func(c change) { c.say(e.From, phrase.NoSessions) }, nil
		}
		if e.Kind == taskStop {
			return stopErrand(ctx, conn, e)
		}
		return diffErrand(ctx, conn, e)
	}
	var choices state.Choices
	if !isWork(e.Task) && e.Kind != taskNew {
		var err error
		if choices, err = conn.Choices(ctx, e.Directory); err != nil {
			return nil, err
		}
	}
	if e.Kind == taskCommand {
		i := slices.IndexFunc(choices.Commands, func(command state.Choice) bool { return strings.EqualFold(command.ID, e.Command) })
		if i < 0 {
			return func(c change) { c.say(e.From, phrase.Help) }, nil
		}
		e.Command = choices.Commands[i].ID
	}
	if e.session.ID == "" || e.Kind == taskNew {
		var err error
		if e.session, err = b.openFor(ctx, conn, e.Task); err != nil {
			return nil, err
		}
	}
	switch {
	case isWork(e.Task) || e.Kind == taskCommand:
		return b.promptErrand(ctx, conn, e)
	case e.Kind == taskNew:
		return func(c change) {
			c.reply(e.From, e.session.ID, phrase.Opened.In(c.lang, state.Project(e.session.Directory)))
		}, nil
	default:
		return func(c change) { c.showMenu(e, choices) }, nil
	}
}

// openFor opens a session, makes it current, and binds a stored task to it so
// that a later try opens no second one.
func (b *Bridge) openFor(ctx context.Context, conn *connection, task store.Task) (store.Session, error) {
	opened, err := conn.Open(ctx, task.Directory)
	if err != nil {
		return store.Session{}, err
	}
	return decide(b, func(c change) (store.Session, error) {
		c.choose(c.sessionSeen(conn, opened.ID, opened))
		if stored, ok := c.Tasks.Get(task.ID); ok && isWork(stored) {
			stored.Kind, stored.Session = taskPrompt, opened.ID
			c.Tasks.Put(task.ID, stored)
		}
		s, _ := c.Sessions.Get(opened.ID)
		return s, nil
	})
}

func (e errand) prompt() state.Prompt {
	return state.Prompt{
		Key: e.ID, Began: e.Began, Again: e.again, Session: e.session.Session,
		Text: e.Text, Files: e.Files, Command: e.Command,
		Model: cmp.Or(e.Model, e.session.NextModel), Mode: cmp.Or(e.Mode, e.session.NextMode),
	}
}

func (b *Bridge) promptErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	// A repeated try may add nothing, and so cause no event.
	if !e.again {
		b.inMemory(func(change) { conn.echoes[e.session.ID]++ })
	}
	if err := conn.Prompt(ctx, e.prompt()); err != nil {
		b.inMemory(func(change) { delete(conn.echoes, e.session.ID) })
		return nil, err
	}
	return func(c change) {
		s := c.prompted(conn, e.session.ID)
		ack := phrase.TaskSent
		if e.session.Busy() {
			ack = phrase.TaskQueued
		}
		if e.User != 0 {
			c.reply(e.From, s.ID, ack.In(c.lang, name(s)))
		}
	}, nil
}

// prompted records that a session took a task, and with it any model or mode that was picked.
func (c change) prompted(conn *connection, session string) store.Session {
	s := c.owned(conn, session)
	if s.NextModel == "" && s.NextMode == "" {
		c.Sessions.Hold(s.ID, s)
		return s
	}
	s.NextModel, s.NextMode = "", ""
	c.Sessions.Put(s.ID, s)
	return s
}

func stopErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	said := phrase.NotRunning
	if e.session.Busy() {
		said = phrase.Stopped
	}
	// It is asked even if it seems idle: the turn of a task just sent may be starting.
	err := conn.Abort(ctx, e.session.Session)
	return func(c change) { c.reply(e.From, e.session.ID, said.In(c.lang, name(e.session))) }, err
}

func diffErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	diff, err := conn.Diff(ctx, e.session.Session)
	return func(c change) {
		if diff == "" {
			c.reply(e.From, e.session.ID, phrase.NoChanges.In(c.lang, name(e.session)))
			return
		}
		d := about(e.session, "diff", state.ClassOutcome)
		d.To = e.From.Address
		parts := c.lang.Diff(c.secrets.Replace(diff), footer(e.session))
		parts[0].ReplyTo = e.From.Message
		c.post(d, parts...)
	}, err
}
