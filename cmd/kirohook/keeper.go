package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge"
	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
	"kirohook/bridge/visible"
)

// A keeper holds the levels and the rules: the running bridge, or one that is made for a single command.
type keeper interface {
	Auto(ctx context.Context, change state.AutoChange) (state.Auto, error)
	Rules(ctx context.Context) ([]state.Rule, error)
	RemoveRule(ctx context.Context, id string) (state.Rule, error)
	Check(ctx context.Context, check state.Check) (state.Ruling, error)
}

// A ruleCommand is one run of check, auto or rules, which all work with or without a bridge.
type ruleCommand struct {
	*cobra.Command
	paths    config.Paths
	settings config.Settings
	// broken is why the settings could not be read.
	broken error
	// unread says that the keeper has never had the settings. A running bridge has its last good ones.
	unread bool
	// writes says that a database is to be made if there is none.
	writes bool
}

func withRules(run func(*ruleCommand, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		c := &ruleCommand{Command: cmd}
		if c.paths, err = config.Locate(); err != nil {
			return err
		}
		c.settings, c.broken = loadSettings(c.paths)
		return run(c, args)
	}
}

func (c *ruleCommand) words() message.Terminal { return message.Terminal(config.Lang(c.paths)) }

func (c *ruleCommand) print(text string) { fmt.Fprint(c.OutOrStdout(), text) }

// consult makes one call to the keeper.
func consult[T any](c *ruleCommand, call func(keeper, context.Context) (T, error)) (T, error) {
	value, err := patiently(c.Context(), func(ctx context.Context) (T, error) {
		for {
			value, err := call(api.Dial(c.paths.Socket), ctx)
			if !errors.Is(err, api.ErrNoBridge) {
				return value, err
			}
			k, release, err := c.ownKeeper()
			if err != nil {
				return value, err
			} else if k != nil {
				c.unread = c.broken != nil
				value, err = call(k, ctx)
				return value, errors.Join(err, release())
			}
			// The lock is with a bridge that is starting, or with another such command. Waiting on
			// the lock itself would miss the first, which answers and never lets go.
			select {
			case <-ctx.Done():
				return value, ctx.Err()
			case <-time.After(5*time.Millisecond + rand.N(30*time.Millisecond)):
			}
		}
	})
	if c.broken != nil && c.unread {
		c.PrintErrln(locale.Say("kirohook: no level and no rule holds until the settings are mended: %s", visible.Line(locale.Explain(c.broken))))
	} else if c.broken != nil {
		c.PrintErrln(locale.Say("kirohook: the bridge has not taken these settings: %s", visible.Line(locale.Explain(c.broken))))
	}
	return value, err
}

// ownKeeper stands in for a bridge that is not running. It is nil while another process has the lock.
func (c *ruleCommand) ownKeeper() (k keeper, release func() error, err error) {
	if _, err := os.Stat(c.paths.Database()); errors.Is(err, fs.ErrNotExist) && !c.writes {
		return settingsKeeper{c.settings}, func() error { return nil }, nil
	}
	lock, got, err := tryLock(c.paths)
	if !got {
		return nil, nil, err
	}
	database, err := store.Open(c.paths.Database())
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	// The next bridge will find a sound database, so only this command can tell. A store that fails, fails the call too.
	_ = database.Update(func(tx *store.Tx) {
		if aside, _ := tx.Trouble(); aside != "" {
			c.PrintErrln(locale.Say("kirohook: the database was damaged, and is kept as %s", visible.Line(aside)))
		}
	})
	b := newBridge(database, slog.New(slog.DiscardHandler), c.paths, c.settings)
	if c.broken != nil {
		b.Unconfigured()
	}
	return storedKeeper{b}, func() error { return errors.Join(database.Close(), lock.Close()) }, nil
}

// storedKeeper is a bridge that has the database and is never run.
type storedKeeper struct{ *bridge.Bridge }

func (k storedKeeper) Auto(_ context.Context, change state.AutoChange) (state.Auto, error) {
	return k.Bridge.Auto(change)
}

func (k storedKeeper) Check(_ context.Context, check state.Check) (state.Ruling, error) {
	return k.Bridge.Check(check)
}

// settingsKeeper answers when nothing is stored, so that a command which only reads leaves no file behind.
type settingsKeeper struct{ settings config.Settings }

func (k settingsKeeper) Auto(context.Context, state.AutoChange) (state.Auto, error) {
	return state.Auto{Level: k.settings.Auto}, nil
}

func (k settingsKeeper) Rules(context.Context) ([]state.Rule, error) {
	return k.settings.Rules, nil
}

func (settingsKeeper) RemoveRule(context.Context, string) (state.Rule, error) {
	return state.Rule{}, errors.ErrUnsupported
}

func (k settingsKeeper) Check(_ context.Context, check state.Check) (state.Ruling, error) {
	return bridge.Check(k.settings, check), nil
}
