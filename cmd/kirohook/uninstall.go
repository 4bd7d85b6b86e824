package main

import (
	"context"

	"github.com/spf13/cobra"

	"kirohook/bridge/setup"
)

func uninstallCommand() *cobra.Command {
	var (
		opts  setup.Options
		purge bool
	)
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what setup added",
		Long: `Remove what setup added and nothing else, and put back what it set aside.
An entry that you have changed since in OpenCode's or OpenClaw's config stays,
and so do the history and this program.`,
		Example: "  kirohook uninstall --dry-run\n  kirohook uninstall --yes --purge",
		Args:    cobra.NoArgs,
		RunE:    runSetup(&opts, func(s *setup.Setup, ctx context.Context) error { return s.Uninstall(ctx, purge) }),
	}
	cmd.Flags().BoolVarP(&opts.Yes, "yes", "y", false, "ask nothing")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "show the changes and make none")
	cmd.Flags().BoolVar(&purge, "purge", false, "delete the history, rules, checkpoints, saved copies, logs and all settings too")
	return cmd
}
