// Kirohook shows OpenCode's requests in a dashboard and in Telegram, and takes
// the first answer from either.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"kirohook/bridge/locale"
	"kirohook/bridge/visible"
)

// version is set by the Makefile.
var version = "dev"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	locale.Set(language())
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "kirohook:", visible.Prose(locale.Explain(err)))
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kirohook",
		Short: "Answer OpenCode from a dashboard or from your phone",
		Long: `KiroHook shows what OpenCode wants to run, in a dashboard and in Telegram,
and takes the first answer from either. With no command it is the dashboard.`,
		Example: `  kirohook setup         connect OpenCode and Telegram
  kirohook up ~/shop     OpenCode and the dashboard, side by side in tmux
  kirohook auto work     let routine steps go ahead without asking
  kirohook doctor        check each link`,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          dashboard,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	helpInTheLanguage(root)
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Run:", upCommand(), serveCommand())
	group("Use:", statusCommand(), approveCommand(), rejectCommand(), sendCommand(), queueCommand(), stopCommand(), historyCommand(), riskCommand())
	group("Standing rules:", autoCommand(), rulesCommand(), checkCommand())
	group("Safety net:", undoCommand(), redoCommand(), resumeCommand())
	group("Set up:", setupCommand(), doctorCommand(), uninstallCommand())
	group("For other programs:", notifyCommand(), mcpCommand(), acpCommand())
	return root
}
