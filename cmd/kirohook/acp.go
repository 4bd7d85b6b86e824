package main

import (
	"os"

	"github.com/spf13/cobra"

	"kirohook/bridge/acp"
	"kirohook/bridge/api"
)

func acpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "acp",
		Short: "Serve ACP on standard input and output, in front of your OpenCode",
		Long: `Be an Agent Client Protocol agent on standard input and output. Prompts go to the
OpenCode that works in the client's folder. Permission requests go to the
dashboard and the chat, never to the client.`,
		Example: `  acpx --agent "kirohook acp" exec "Run the tests"`,
		Args:    cobra.NoArgs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
			acp.Serve(cmd.Context(), client, version, os.Stdin, os.Stdout)
			return nil
		}),
	}
}
