package bridge

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// runErrand makes a task's calls, and returns the change that records their result.
func (b *Bridge) runErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	if e.Kind == taskStop || e.Kind == taskDiff {
		if e.session.ID == "" {
			return func(c change) { c.say(e.From, words.NoSessions) }, nil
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
			return func(c change) { c.say(e.From, words.Help) }, nil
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
			c.reply(e.From, e.session.ID, words.Opened.HTML(c.settings.Lang, state.Project(e.session.Directory)))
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
		ack := words.TaskSent
		if e.session.Busy() {
			ack = words.TaskQueued
		}
		if e.User != 0 {
			c.reply(e.From, s.ID, ack.HTML(c.settings.Lang, name(s)))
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
	said := words.NotRunning
	if e.session.Busy() {
		said = words.Stopped
	}
	// It is asked even if it seems idle: the turn of a task just sent may be starting.
	err := conn.Abort(ctx, e.session.Session)
	return func(c change) { c.reply(e.From, e.session.ID, said.HTML(c.settings.Lang, name(e.session))) }, err
}

func diffErrand(ctx context.Context, conn *connection, e errand) (func(change), error) {
	diff, err := conn.Diff(ctx, e.session.Session)
	return func(c change) {
		if diff == "" {
			c.reply(e.From, e.session.ID, words.NoChanges.HTML(c.settings.Lang, name(e.session)))
			return
		}
		d := about(e.session, "diff", state.ClassOutcome)
		d.To = e.From.Address
		parts := c.lang.Diff(c.secrets.Replace(diff), footer(e.session))
		parts[0].ReplyTo = e.From.Message
		c.post(d, parts...)
	}, err
}
