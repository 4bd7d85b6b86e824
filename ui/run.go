// Package ui is the dashboard: what waits for an answer, the sessions, the
// deliveries and the history, live in a terminal.
package ui

import (
	"context"
	"errors"
)

// Options are what the dashboard takes from its program.
type Options struct {
	// Theme is "light" or "dark". Anything else asks the terminal.
	Theme string
	// Version is this program's, to compare with the bridge's.
	Version string
}

// Run shows the dashboard until the person quits or ctx ends.
func Run(context.Context, Client, Options) error {
	return errors.New("the dashboard is not built yet: use `kirohook serve`")
}
