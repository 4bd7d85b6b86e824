package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

func stopCommand() *cobra.Command {
	var id string
	cmd := &cobra.Command{
		Use:   "stop",
		Short: "Stop a turn",
		Long: `Stop the work of the session in this folder's project, subagents included, and pause
its queue. Outside any project, stop the only session that works.`,
		Example: "  kirohook stop",
		Args:    cobra.NoArgs,
		RunE: withRules(func(c *ruleCommand, _ []string) error {
			client := api.Dial(c.paths.Socket)
			status, err := patiently(c.Context(), client.Status)
			if err != nil {
				return err
			}
			folder, err := os.Getwd()
			if err == nil {
				folder, err = filepath.EvalSymlinks(folder)
			}
			if err != nil {
				return err
			}
			working := workingIn(status.Sessions, folder)
			if i := slices.IndexFunc(status.Sessions, func(s state.Session) bool { return s.ID == id }); i >= 0 {
				working = status.Sessions[i : i+1]
			} else if id != "" {
				working = []state.Session{{ID: id}} // The bridge says what is wrong with it.
			}
			switch {
			case len(working) == 0:
				c.print(c.words().TurnStopped(state.Session{}))
				return nil
			case len(working) > 1:
				return c.words().WhichTurn(working)
			}
			status, err = patiently(c.Context(), func(ctx context.Context) (state.Status, error) {
				if err := client.Stop(ctx, working[0].ID); err != nil {
					return status, err
				}
				return client.Status(ctx)
			})
			if err != nil {
				return err
			}
			c.print(c.words().TurnStopped(working[0]))
			if queue := slices.DeleteFunc(status.Queue, func(task state.QueuedTask) bool { return task.Session != working[0].ID }); len(queue) > 0 {
				c.print(c.words().Queue(queue, time.Now()))
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&id, "session", "", "the session's `id`, which status shows")
	return cmd
}

// workingIn lists the root sessions that work in the deepest project that holds a folder, or anywhere if none does.
func workingIn(sessions []state.Session, folder string) []state.Session {
	project := ""
	for _, s := range sessions {
		if inside, err := filepath.Rel(s.Directory, folder); err == nil && filepath.IsLocal(inside) && len(s.Directory) > len(project) {
			project = s.Directory
		}
	}
	return slices.DeleteFunc(slices.Clone(sessions), func(s state.Session) bool {
		return s.Parent != "" || !s.Busy() || project != "" && s.Directory != project
	})
}
