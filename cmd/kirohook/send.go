package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

func sendCommand() *cobra.Command {
	var session string
	var steer bool
	cmd := &cobra.Command{
		Use:   "send TEXT",
		Short: "Give OpenCode a task",
		Long: `Give a task to the OpenCode that works in this folder, or to the only one.
It goes to the session that was last used there, or to a new one. If that session is
working, the task waits in the queue.`,
		Example: `  kirohook send "run the tests and fix what fails"`,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, args []string) error {
			if len(args) == 0 {
				return errors.New(`send takes the task's text, as in: kirohook send "fix the tests"`)
			}
			directory, err := os.Getwd()
			if err != nil {
				return err
			}
			sent, err := client.Send(cmd.Context(), state.Task{Text: strings.Join(args, " "), Session: session, Directory: directory, Steer: steer})
			if err != nil {
				return err
			}
			said := locale.Say("Sent to %s", strings.TrimSuffix(state.Project(sent.Session.Directory)+" · "+sent.Session.Title, " · "))
			if sent.Queued {
				said = locale.Say("%s, queued behind the running turn", said)
			}
			fmt.Fprintln(cmd.OutOrStdout(), visible.Line(said))
			return nil
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's `id`, which status shows")
	cmd.Flags().BoolVar(&steer, "steer", false, "put the text into the running turn")
	cmd.Flags().SetInterspersed(false) // The task may mention flags.
	return cmd
}
