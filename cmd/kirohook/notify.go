package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

func notifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "notify",
		Short: "Queue the JSON notice on standard input",
		Long: `Queue the JSON notice on standard input for the dashboard and the chat.
Its format is confirm_request, confirm_reply, phase_complete or error.
A notice approves nothing.`,
		Example: `  echo '{"format":"phase_complete","content":"Backup done"}' | kirohook notify
  make || echo '{"format":"error","error_type":"build","message":"make failed"}' | kirohook notify`,
		Args: cobra.NoArgs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return errors.New("pipe a JSON notice in: `kirohook notify --help` has examples")
			}
			notice, err := api.ReadNotice(cmd.InOrStdin())
			if err != nil {
				return err
			}
			result, err := client.Notify(cmd.Context(), notice)
			if err != nil {
				return err
			}
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(state.NoticeResult{Status: result.Status, Reason: result.Reason})
			if !notice.Known() {
				return fmt.Errorf("unknown format %q: use confirm_request, confirm_reply, phase_complete or error", notice.Format)
			}
			return err
		}),
	}
}
