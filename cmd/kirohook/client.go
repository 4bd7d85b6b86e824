package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
)

// withClient runs a command that talks to the bridge.
func withClient(run func(*cobra.Command, *api.Client, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		client, err := dial()
		if err != nil {
			return err
		}
		return run(cmd, client, args)
	}
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
