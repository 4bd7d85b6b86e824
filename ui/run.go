// Package ui is the dashboard: what waits for an answer, the sessions, the
// deliveries and the history, live in a terminal.
package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"kirohook/theme"
)

// Options are what the dashboard takes from its program.
type Options struct {
	// Theme is "light" or "dark". Anything else asks the terminal.
	Theme string
	// Version is this program's, to compare with the bridge's.
	Version string
}

// Run shows the dashboard until the person quits or ctx ends.
func Run(ctx context.Context, client Client, options Options) error {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New(tr("the dashboard needs a terminal: use `kirohook serve` for a bridge with no screen, or `kirohook status`"))
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	keys := os.Stdin
	if !term.IsTerminal(int(keys.Fd())) {
		var err error
		if keys, err = os.Open("/dev/tty"); err != nil {
			return fmt.Errorf("%s: %w", tr("the dashboard stopped"), err)
		}
		defer keys.Close()
	}
	return run(ctx, client, options, tea.WithInput(keyboard{keys, quit}))
}

// A keyboard ends the dashboard when its terminal has gone. Bubble Tea would run
// on without input, and no hang-up comes to a process that left the terminal's session.
type keyboard struct {
	*os.File
	gone func()
}

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.File.Read(p)
	if err != nil {
		k.gone()
	}
	return n, err
}

func run(parent context.Context, client Client, options Options, more ...tea.ProgramOption) error {
	ctx, cancel := context.WithCancel(parent)
	m := newModel(ctx, client, options)
	// The renderer parks when nothing changes, so its rate only shortens the wait for a frame.
	program := tea.NewProgram(m, append(more, tea.WithContext(ctx), tea.WithFPS(120), tea.WithFilter(keepWidths))...)
	timer := time.AfterFunc(time.Hour, func() { program.Send(wakeMsg{}) })
	defer timer.Stop()
	m.alarm = func(at time.Time) {
		timer.Stop()
		if !at.IsZero() {
			timer.Reset(time.Until(at))
		}
	}
	var watching sync.WaitGroup
	watching.Go(func() { watch(ctx, client, program.Send) })
	_, err := program.Run()
	cancel()
	watching.Wait()
	if err == nil || parent.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return fmt.Errorf("%s: %w", tr("the dashboard stopped"), err)
}

// keepWidths stops the renderer from changing how it measures text, which must
// stay the way that the panes and tmux do.
func keepWidths(_ tea.Model, msg tea.Msg) tea.Msg {
	if report, ok := msg.(tea.ModeReportMsg); ok && report.Mode == ansi.ModeUnicodeCore {
		return nil
	}
	return msg
}

func chooseTheme(name string) (look *theme.Theme, adapts bool) {
	switch {
	case os.Getenv("NO_COLOR") != "":
		return theme.Colourless(), false
	case name == "light":
		return theme.Light(), false
	case name == "dark":
		return theme.Dark(), false
	}
	return theme.Native(), true
}
