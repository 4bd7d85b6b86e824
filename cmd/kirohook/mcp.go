package main

import (
	"os"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/mcp"
)

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the MCP tool notify_openclaw on standard input and output",
		Long: `Serve MCP on standard input and output. The server is kiro-notify, and its tool
notify_openclaw lets an agent send a notice or put a question to you.
An MCP client starts this command; "kirohook setup opencode" registers it.`,
		Example: `  # In opencode.json:
  "mcp": {"kiro-notify": {"type": "local", "command": ["kirohook", "mcp"]}}`,
		Args: cobra.NoArgs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
			return mcp.Serve(cmd.Context(), client, version, os.Stdin, os.Stdout)
		}),
	}
}
