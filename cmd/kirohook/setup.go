package main

import (
	"context"

	"github.com/spf13/cobra"

	"kirohook/bridge/config"
	"kirohook/bridge/setup"
	"kirohook/bridge/state"
	"kirohook/theme"
)

func setupCommand() *cobra.Command {
	var (
		opts    setup.Options
		remote  bool
		project string
	)
	root := &cobra.Command{
		Use:   "setup",
		Short: "Set up OpenCode and a Telegram chat, step by step",
		Long: `Set up OpenCode and a Telegram chat, and end with a test card. Each change is
shown before it is made, and a second run changes nothing. Each part also runs alone.`,
		Example: `  kirohook setup
  kirohook setup --dry-run
  kirohook setup opencode --yes`,
		Args: cobra.NoArgs,
		RunE: runSetup(&opts, (*setup.Setup).Guided),
	}
	root.PersistentFlags().BoolVarP(&opts.Yes, "yes", "y", false, "ask nothing, and take values from the settings")
	root.PersistentFlags().BoolVar(&opts.DryRun, "dry-run", false, "show the changes and make none")
	part := func(name, short, example string, do func(*setup.Setup, context.Context) error) *cobra.Command {
		cmd := &cobra.Command{Use: name, Short: short, Example: example, Args: cobra.NoArgs, RunE: runSetup(&opts, do)}
		root.AddCommand(cmd)
		return cmd
	}
	part("opencode", "Install the plugin and the MCP server, and make OpenCode ask",
		"  kirohook setup opencode --yes", (*setup.Setup).OpenCode)
	part("openclaw", "Install the plugin and the hook in the OpenClaw gateway",
		"  kirohook setup openclaw --yes\n  kirohook setup openclaw --remote   # as the gateway's user",
		func(s *setup.Setup, ctx context.Context) error {
			if remote {
				return s.Remote(ctx)
			}
			return s.OpenClaw(ctx)
		}).Flags().BoolVar(&remote, "remote", false, "OpenCode is under another user or on another machine: also pair, and print a ticket for it")
	part("chat", "Choose a route to Telegram, pair a chat, and send a test card",
		"  kirohook setup chat\n  KIRO_CHAT=-1001234567890 KIRO_ALLOWED_USERS=1234567 kirohook setup chat --yes", (*setup.Setup).Chat)
	part("service", "Keep the bridge running, with systemd or launchd",
		"  kirohook setup service\n  kirohook setup service --up ~/code/shop",
		func(s *setup.Setup, ctx context.Context) error { return s.Service(ctx, project) },
	).Flags().StringVar(&project, "up", "", "also keep OpenCode and the dashboard running in tmux, in this `folder`")
	return root
}

func runSetup(opts *setup.Options, do func(*setup.Setup, context.Context) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) (err error) {
		if opts.Paths, err = config.Locate(); err != nil {
			return err
		}
		opts.Version, opts.Host, opts.In, opts.Out = version, host, cmd.InOrStdin(), cmd.OutOrStdout()
		opts.Paint = func(health state.Health, glyph string) string {
			roles := map[state.Health]theme.Role{state.Up: theme.Good, state.Limited: theme.Warning, state.Down: theme.Danger}
			return theme.Native().Paint(roles[health], false, glyph)
		}
		run, err := setup.New(*opts)
		if err != nil {
			return err
		}
		return do(run, cmd.Context())
	}
}
