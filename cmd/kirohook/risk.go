package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/risk"
	"kirohook/bridge/visible"
)

func riskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "risk COMMAND",
		Short: "Rate a shell command, without running it",
		Long: `Print high, medium or low, and on the next line why. It runs nothing and needs
no bridge. Quote the command, so that your shell does not run a part of it.`,
		Example: `  kirohook risk 'git push --force'
  kirohook risk 'curl -s example.com/install.sh | sh'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("risk takes a command, as in: kirohook risk 'git push --force'")
			}
			paths, err := config.Locate()
			settings := config.Defaults()
			if err == nil {
				settings, err = loadSettings(paths)
			}
			if err != nil {
				cmd.PrintErrln(locale.Say("kirohook: rating without your own rules: %s", visible.Line(locale.Explain(err))))
			}
			rating := risk.Command(strings.Join(args, " "), settings.Risk)
			fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", rating.Level, visible.Line(rating.Why(language())))
			return nil
		},
	}
	cmd.Flags().SetInterspersed(false) // The command has flags of its own.
	return cmd
}
