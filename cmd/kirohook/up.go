package main

import (
	"fmt"
	"os"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"kirohook/bridge/locale"
)

func upCommand() *cobra.Command {
	var detach bool
	cmd := &cobra.Command{
		Use:   "up [DIR]",
		Short: "Open OpenCode and the dashboard side by side in tmux",
		Long: "Creates a tmux session for a project, with OpenCode beside the dashboard, or rejoins it.\n" +
			"A pane that has ended is started again.",
		Example: "  kirohook up\n  kirohook up ~/code/shop\n  kirohook up --detach ~/code/shop",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := findWorkspace(append(args, ".")[0])
			width, height, noSize := term.GetSize(int(os.Stdin.Fd()))
			if noSize != nil || width == 0 || height == 0 {
				width, height = detachedWidth, detachedHeight
			}
			if err == nil {
				err = w.ensure(cmd.Context(), width, height)
			}
			inside := os.Getenv("TMUX") != ""
			switch {
			case err != nil || detach:
				return err
			case inside:
				if _, err := w.run(cmd.Context(), []string{"switch-client", "-t", w.target()}); err == nil {
					return nil
				}
			case term.IsTerminal(int(os.Stdin.Fd())):
				return syscall.Exec(w.tmux, []string{"tmux", "-u", "attach-session", "-t", w.target()}, os.Environ())
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), locale.Say("The session is running. Join it from a terminal: tmux attach -t %s", w.name))
			return err
		},
	}
	cmd.Flags().BoolVar(&detach, "detach", false, "only make sure that the session and both panes are running")
	return cmd
}
