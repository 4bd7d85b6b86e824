package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/machine"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// connectWithin is how long an OpenCode that was started has to connect. With oh-my-opencode it takes about 20 s.
const connectWithin = 2 * time.Minute

// Launcher starts OpenCode on this machine.
type Launcher interface {
	// Start makes sure that OpenCode has been started in a project's folder. A second call starts no second one.
	// Its error is state.ErrNotFound if the folder is no longer there.
	Start(ctx context.Context, directory string) error
	// Ended reports whether the OpenCode that Start started has ended, and the last that it printed.
	Ended(ctx context.Context, directory string) (lastWords string, ended bool)
}

// shower is an Agent that can put a session on OpenCode's screen.
type shower interface {
	Show(ctx context.Context, session state.Session)
}

// Projects lists where OpenProject may start OpenCode, the last used first.
func (b *Bridge) Projects() ([]state.Workspace, error) {
	b.readProjects()
	return update(b, func(tx *change.Tx) ([]state.Workspace, error) { return projects.List(tx), nil })
}

// OpenProject makes a project current, by its name or its folder, and returns when OpenCode runs there.
func (b *Bridge) OpenProject(ctx context.Context, project string) (state.Workspace, error) {
	b.readProjects()
	opened, err := update(b, func(tx *change.Tx) (state.Workspace, error) {
		found := projects.Find(tx, project)
		if len(found) == 0 {
			return state.Workspace{}, words.NoSuchProjectErr.Err(project)
		} else if len(found) > 1 {
			return state.Workspace{}, words.SeveralProjectsErr.Err(project)
		}
		projects.Open(tx, projects.Opening{Directory: found[0].Directory})
		return found[0], nil
	})
	if err == nil && !b.await(ctx, func(tx *change.Tx) bool {
		err, opened.Current = projects.Failure(tx, opened.Directory), sessions.CurrentFolder(tx) == opened.Directory
		return !projects.Starting(tx, opened.Directory)
	}) {
		err = ctx.Err()
	}
	opened.Running, opened.Starting = err == nil, false
	return opened, err
}

// readProjects reads the folders of the setting projects. A Mac holds the reading of some
// folders up until a dialog is answered, so it is done outside any change and not waited for long.
func (b *Bridge) readProjects() {
	var folders []string
	if b.inMemory(func(tx *change.Tx) { folders = tx.Settings.Projects }); len(folders) == 0 || !b.readingProjects.TryLock() {
		return
	}
	read := make(chan struct{})
	go func() {
		defer close(read)
		defer b.readingProjects.Unlock()
		for _, folder := range folders {
			found := machine.Children(folder)
			b.inMemory(func(tx *change.Tx) { projects.SetChildren(tx, folder, found) })
		}
	}()
	select {
	case <-read:
	case <-time.After(time.Second):
	}
}

// mayNameProject reports whether the answer to something from the chat may depend on which projects there are.
func (b *Bridge) mayNameProject(in state.Inbound) (may bool) {
	if press, _ := message.ReadPress(in.Data); in.Kind == state.Pressed && !slices.Contains([]message.Verb{message.Open, message.Projects, message.Command}, press.Verb) {
		return false
	}
	b.inMemory(func(tx *change.Tx) { may = slices.Contains(tx.Settings.AllowedUsers, in.User) })
	return may
}

// openProjects carries out each opening, side by side.
func (b *Bridge) openProjects(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	for {
		var directory string
		if !b.await(ctx, func(tx *change.Tx) (found bool) { directory, found = projects.Next(tx); return found }) {
			return
		}
		workers.Go(func() {
			if err := b.launch(ctx, directory); ctx.Err() == nil {
				b.updateWithRetry(ctx, func(tx *change.Tx) { projects.Finish(tx, directory, err) })
			}
		})
	}
}

// launch starts OpenCode in a project, and waits until it can take a task.
func (b *Bridge) launch(ctx context.Context, directory string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, connectWithin)
	defer cancel()
	var own, runs bool
	b.awaitFor(ctx, agents.ReturnGrace, func(tx *change.Tx) bool {
		own = projects.HasOwn(tx, directory)
		return own || !projects.MayReturn(tx, directory)
	})
	switch {
	case own:
	case b.options.Launcher == nil:
		err = words.CannotStart.Err()
	default:
		// OpenCode 2 needs no screen to work in a project, but it gets one, as it would from `up`.
		if err = b.options.Launcher.Start(ctx, directory); errors.Is(err, state.ErrNotFound) {
			return words.FolderGone.Err(directory)
		} else if err != nil {
			b.options.Log.Warn("OpenCode was not started", "directory", directory, "error", err)
		}
	}
	for ctx.Err() == nil {
		// Nothing tells of a pane's end, so it is looked for once a second.
		b.awaitFor(ctx, time.Second, func(tx *change.Tx) bool { _, runs = projects.Runner(tx, directory); return runs || err != nil })
		if runs {
			return nil
		} else if err != nil {
			return err
		} else if own {
			continue
		}
		if lastWords, ended := b.options.Launcher.Ended(ctx, directory); ended {
			err = words.EndedAtStart.Err(cmp.Or(lastWords, "—"))
		}
	}
	return words.NeverConnected.Err()
}

// showProject puts an opened project's session on OpenCode's screen. If it has none, one is
// opened, unless the person has moved on: a new session would become the current one.
func (b *Bridge) showProject(ctx context.Context, conn *connection, result controls.Result) (err error) {
	var current string
	b.inMemory(func(tx *change.Tx) { current = sessions.CurrentFolder(tx) })
	if screen, can := conn.Agent.(shower); result.Session.ID != "" && can {
		screen.Show(ctx, result.Session.Session)
	} else if result.Session.ID == "" && current == result.Control.Directory {
		_, err = b.open(ctx, conn, current, "")
	}
	return err
}

// trackProjects hands a fact to the rules on projects.
func trackProjects(tx *change.Tx, fact any) {
	switch fact := fact.(type) {
	case sessions.Began:
		if fact.Session.Parent == "" {
			projects.Began(tx, fact.Session)
		}
	case sessions.Stopped:
		if fact.Exited && fact.Turn == nil && fact.Session.Parent == "" {
			projects.Crashed(tx, fact.Session)
		}
	}
}
