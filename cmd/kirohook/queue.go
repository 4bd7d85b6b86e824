package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

func queueCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "queue",
		Short: "List the tasks that wait, or change their order",
		Long: `List the tasks that wait for their session to be free, or for their time.
A queue pauses when a turn is stopped, rejected or fails.`,
		Example: "  kirohook queue\n  kirohook queue cancel k7m2x4b5x8t6",
		Args:    cobra.NoArgs,
		RunE: withRules(func(c *ruleCommand, _ []string) error {
			status, err := patiently(c.Context(), api.Dial(c.paths.Socket).Status)
			if err != nil {
				return err
			} else if asJSON {
				return printJSON(c.OutOrStdout(), append([]state.QueuedTask{}, status.Queue...))
			}
			c.print(c.words().Queue(status.Queue, time.Now()))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	oneTask := exactlyOne("the task's id, which `kirohook queue` shows")
	cmd.AddCommand(&cobra.Command{
		Use: "cancel ID", Short: "Take a task out of the queue", Args: oneTask, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: changeQueue((*api.Client).CancelTask, message.Terminal.TaskCancelled),
	}, &cobra.Command{
		Use: "front ID", Short: "Make a task its session's next", Args: oneTask, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: changeQueue((*api.Client).FrontTask, message.Terminal.TaskIsNext),
	}, &cobra.Command{
		Use: "resume [SESSION]", Short: "Let paused queues go on", Args: cobra.MaximumNArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: changeQueue((*api.Client).ResumeQueue, message.Terminal.QueueGoesOn),
	})
	return cmd
}

// changeQueue makes one call with the command's argument, if it has one, and says its result.
func changeQueue[T any](call func(*api.Client, context.Context, string) (T, error), say func(message.Terminal, T) string) func(*cobra.Command, []string) error {
	return withRules(func(c *ruleCommand, args []string) error {
		result, err := patiently(c.Context(), func(ctx context.Context) (T, error) {
			return call(api.Dial(c.paths.Socket), ctx, append(args, "")[0])
		})
		if err == nil {
			c.print(say(c.words(), result))
		}
		return err
	})
}
