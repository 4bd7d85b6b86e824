package main

import (
	"github.com/spf13/cobra"

	"kirohook/bridge/setup"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check every link, and print the fix for each fault",
		Long: `Check every link from OpenCode to the chat, and print the fix for each fault.
It changes nothing and sends no message. It fails if a link is broken or not installed.`,
		Example: "  kirohook doctor",
		Args:    cobra.NoArgs,
		RunE:    runSetup(new(setup.Options), (*setup.Setup).Doctor),
	}
}
