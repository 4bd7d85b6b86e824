package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"kirohook/bridge/state"
)

func resumeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "resume [ID]",
		Short: "End a pause that a loop or a budget caused",
		Long: `End a pause of the level and the allow rules. A loop's calls are then counted anew, and
a budget may be spent once more. With several pauses, name one: kirohook status lists them.`,
		Example:           "  kirohook resume\n  kirohook resume k7m2x4",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: withRules(func(c *ruleCommand, ids []string) error {
			client, err := dial()
			if err != nil {
				return err
			}
			if len(ids) == 0 {
				status, err := patiently(c.Context(), client.Status)
				switch {
				case err != nil:
					return err
				case len(status.Pauses) == 0:
					c.print(c.words().NoPause())
					return nil
				case len(status.Pauses) > 1:
					return fmt.Errorf("there are %d pauses: name one by the id that `kirohook status` shows", len(status.Pauses))
				}
				ids = []string{status.Pauses[0].ID}
			}
			ended, err := patiently(c.Context(), func(ctx context.Context) (state.Pause, error) { return client.Resume(ctx, ids[0]) })
			if err == nil {
				c.print(c.words().Resumed(ended))
			}
			return err
		}),
	}
}
