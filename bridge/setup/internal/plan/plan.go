// Package plan shows changes, asks for consent and makes them. It also holds what
// every part of one run of set-up shares.
package plan

import (
	"context"
	"errors"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/record"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

// A Run is one run of set-up, doctor or uninstall.
type Run struct {
	Term   *terminal.Terminal
	Record *record.Record
	Paths  config.Paths
	// Binary is the path by which other programs should call this one.
	Binary                        string
	Version, Home, ConfigHome, OS string
	DryRun                        bool
}

// ErrDeclined means that the person answered no.
var ErrDeclined = errors.New("left as it was, as you chose")

// A Change is one thing that set-up is about to do.
type Change struct {
	What    string
	Details []string
	Apply   func(ctx context.Context) error
}

// Apply shows changes and then performs them.
func (r *Run) Apply(ctx context.Context, question string, changes []Change) error {
	for _, c := range changes {
		r.Term.Item("+", c.What, c.Details...)
	}
	return r.Perform(ctx, question, changes)
}

// Perform asks the question and makes the changes, except in a dry run. An empty
// question means that the person has already agreed.
func (r *Run) Perform(ctx context.Context, question string, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	if r.DryRun {
		r.Term.Note(locale.Say("Not done: this is a dry run."))
		return nil
	}
	if question != "" {
		if yes, err := r.Term.Confirm(ctx, question); err != nil {
			return err
		} else if !yes {
			return ErrDeclined
		}
	}
	if err := r.Paths.Prepare(); err != nil {
		return err
	}
	for _, c := range changes {
		if ctx.Err() != nil {
			return terminal.ErrStopped
		}
		if err := c.Apply(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Done reports a result. It prints nothing in a dry run, where nothing was done.
func (r *Run) Done(what string) {
	if !r.DryRun {
		r.Term.Item(r.Term.Glyph(state.Up), what)
	}
}

// Optional drops ErrDeclined, for a step that the person may turn down.
func Optional(err error) error {
	if errors.Is(err, ErrDeclined) {
		return nil
	}
	return err
}

// BridgeStatus asks the bridge for its status, and gives up after five seconds in
// case it is frozen.
func (r *Run) BridgeStatus(ctx context.Context) (state.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return api.Dial(r.Paths.Socket).Status(ctx)
}
