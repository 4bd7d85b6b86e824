// Package setup installs KiroHook into other programs, checks every link, and
// takes it all out again. Those programs' files are the user's: each change is
// shown first, written atomically and recorded, and a second run changes nothing.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// Options are what the command line gives.
type Options struct {
	Paths   config.Paths
	Version string
	// Yes asks nothing. DryRun asks nothing and changes nothing.
	Yes, DryRun bool
	In          io.Reader
	Out         io.Writer
	// Paint colours a glyph. It may be nil.
	Paint func(health state.Health, glyph string) string
	// Host attaches to the running bridge, or runs one until stop.
	Host func(ctx context.Context, paths config.Paths) (client *api.Client, stop func(), err error)
}

// Setup is one run of set-up, doctor or uninstall.
type Setup struct {
	opts Options
	*terminal
	// binary is this program, as other programs should call it.
	binary, home, configHome, system string
	settings                         config.Settings
	record                           record
	// variables are the settings that the environment gave at the start.
	variables map[string]string
	// backedUp are the files that this run has a backup of.
	backedUp map[string]bool
}

// New prepares a run. It changes nothing.
func New(opts Options) (*Setup, error) {
	s := &Setup{opts: opts, system: runtime.GOOS, variables: config.Environment(), backedUp: map[string]bool{}}
	var noBinary, noHome, noConfig error
	s.binary, noBinary = ownPath()
	s.home, noHome = os.UserHomeDir()
	s.configHome, noConfig = config.ConfigHome()
	s.terminal = newTerminal(opts, s.home)
	return s, errors.Join(noBinary, noHome, noConfig)
}

// ownPath prefers the name on PATH, which outlives an upgrade when it is a link.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find where kirohook is installed: %w", err)
	}
	if onPath, err := exec.LookPath("kirohook"); err == nil && resolve(onPath) == resolve(self) {
		self = onPath
	}
	return filepath.Abs(self)
}

// begin reads the settings and what earlier runs added.
func (s *Setup) begin() (err error) {
	if s.settings, err = config.Load(s.opts.Paths); err != nil {
		return err
	}
	return s.readRecord()
}

// bridgeStatus gives up on a bridge that is frozen.
func (s *Setup) bridgeStatus(ctx context.Context) (state.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return api.Dial(s.opts.Paths.Socket).Status(ctx)
}

// A change is one thing that set-up is about to do.
type change struct {
	what    string
	details []string
	apply   func(ctx context.Context) error
}

var (
	errDeclined   = errors.New("left as it was, as you chose")
	errUnanswered = errors.New("nobody answered: run this in a terminal, or add --yes")
	errStopped    = errors.New("stopped with every file whole: run the same command again to go on")
)

// carry shows changes and makes them. An empty question means that the person
// has already agreed.
func (s *Setup) carry(ctx context.Context, question string, changes []change) error {
	for _, c := range changes {
		s.item("+", c.what, c.details...)
	}
	return s.perform(ctx, question, changes)
}

func (s *Setup) perform(ctx context.Context, question string, changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	if s.opts.DryRun {
		s.note("Not done: this is a dry run.")
		return nil
	}
	if question != "" {
		if yes, err := s.confirm(ctx, question); err != nil {
			return err
		} else if !yes {
			return errDeclined
		}
	}
	if err := s.opts.Paths.Prepare(); err != nil {
		return err
	}
	for _, c := range changes {
		if ctx.Err() != nil {
			return errStopped
		}
		if err := c.apply(ctx); err != nil {
			return err
		}
	}
	return nil
}

// done says that something now holds, which in a dry run it may not.
func (s *Setup) done(what string) {
	if !s.opts.DryRun {
		s.item(s.glyph(state.Up), what)
	}
}

// optional is for a step that the person may turn down.
func optional(err error) error {
	if errors.Is(err, errDeclined) {
		return nil
	}
	return err
}
