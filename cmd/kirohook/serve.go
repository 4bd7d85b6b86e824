package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/state"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the bridge with no screen",
		Long: `Run the bridge with no screen. If another KiroHook runs it already, wait,
and take over when that one ends.`,
		Example: "  kirohook serve\n  kirohook setup service     keep it running, also after a reboot",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			paths, err := config.Locate()
			if err != nil {
				return err
			}
			settings, err := loadSettings(paths)
			if err != nil {
				return err
			}
			// The live heap is about 1 MB, and Go would let it grow to 4 before collecting.
			debug.SetGCPercent(50)
			return keepBridge(cmd.Context(), paths, settings,
				func() {
					cmd.PrintErrln(locale.Say("Another KiroHook runs the bridge. This one takes over when it ends."))
				},
				func() { cmd.PrintErrln(locale.Say("The bridge is running. Its log is %s", logFile(paths))) },
				func(link state.Link) {
					cmd.PrintErrln(locale.Of(link.Problem.Cause) + "\n" + locale.Of(link.Problem.Fix))
				})
		},
	}
}
