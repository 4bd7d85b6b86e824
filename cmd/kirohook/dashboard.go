package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"kirohook/bridge/config"
	"kirohook/ui"
)

func dashboard(cmd *cobra.Command, _ []string) error {
	paths, err := config.Locate()
	if err != nil {
		return err
	}
	// Broken settings are shown in the dashboard, where the keyboard still works.
	settings, broken := config.Load(paths)
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.Join(broken, errors.New("the dashboard needs a terminal: `kirohook serve` runs without one"))
	}
	client, stop, err := host(cmd.Context(), paths)
	if err != nil {
		return err
	}
	defer stop()
	return ui.Run(cmd.Context(), client, ui.Options{Theme: settings.Theme, Version: version})
}
