package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

func approveCommand() *cobra.Command {
	var always bool
	cmd := answerCommand(func() state.Answer {
		if always {
			return state.Answer{Decision: state.Always, Scope: state.ForProject}
		}
		return state.Answer{Decision: state.Once}
	})
	cmd.Use, cmd.Short = "approve ID", "Let a waiting request run"
	cmd.Example = "  kirohook approve k7m2x4\n  kirohook approve k7m2x4 --always"
	cmd.Flags().BoolVar(&always, "always", false, "also make a rule that allows requests like it in this project")
	return cmd
}

func rejectCommand() *cobra.Command {
	var text string
	cmd := answerCommand(func() state.Answer { return state.Answer{Decision: state.Reject, Message: text} })
	cmd.Use, cmd.Short = "reject ID", "Reject a waiting request"
	cmd.Example = "  kirohook reject k7m2x4\n  kirohook reject k7m2x4 --message 'use pnpm'"
	cmd.Flags().StringVar(&text, "message", "", "tell the agent why, and let its turn go on")
	return cmd
}

// answerCommand fails unless the answer counted, or is stored for an OpenCode that is away.
func answerCommand(answer func() state.Answer) *cobra.Command {
	return &cobra.Command{
		Args:              exactlyOne("the request's id, which `kirohook status` shows"),
		ValidArgsFunction: waitingIDs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, args []string) error {
			verdict, err := patiently(cmd.Context(), func(ctx context.Context) (state.Verdict, error) {
				return client.Answer(ctx, args[0], answer())
			})
			if err != nil {
				return err
			}
			r, said := verdict.Request, cmp.Or(locale.Of(verdict.Said), verdict.Text)
			if r.Answer == nil && r.Round > 0 {
				fmt.Fprint(cmd.OutOrStdout(), message.Terminal(language()).Stake(r.Stake, ""))
			}
			if verdict.Late || r.Answer == nil || r.Outcome == state.Withdrawn || r.Outcome == state.Vanished {
				return errors.New(said)
			}
			fmt.Fprintln(cmd.OutOrStdout(), visible.Line(said))
			if r.Answer.Decision == state.Always {
				for _, pattern := range r.Always {
					fmt.Fprintln(cmd.OutOrStdout(), locale.Say("Always allowed: %s", visible.Line(pattern)))
				}
				if r.Answer.Scope == state.ForProject { // An older bridge leaves "always" to OpenCode, and keeps no scope.
					fmt.Fprint(cmd.OutOrStdout(), message.Terminal(language()).RuleMade())
				}
			}
			return nil
		}),
	}
}

func language() string {
	paths, _ := config.Locate() // With no home there is no file, and the locale decides.
	return config.Lang(paths)
}

func exactlyOne(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New(cmd.Name() + " takes " + what)
		}
		return nil
	}
}

func waitingIDs(cmd *cobra.Command, _ []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	if client, err := dial(); err == nil {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Second)
		defer cancel()
		status, _ := client.Status(ctx) // With no bridge there is nothing to offer.
		for _, r := range status.Pending {
			ids = append(ids, cobra.CompletionWithDesc(r.ID, visible.Line(r.Command)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
