package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
	"kirohook/bridge/visible"
)

func historyCommand() *cobra.Command {
	var asJSON bool
	var limit int
	cmd := &cobra.Command{
		Use:     "history [FILTER]",
		Short:   "Show who answered what, where and when",
		Example: "  kirohook history\n  kirohook history rejected\n  kirohook history --json --limit 1000",
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, args []string) error {
			settled, err := patiently(cmd.Context(), func(ctx context.Context) ([]state.Request, error) {
				return client.History(ctx, strings.Join(args, " "), limit)
			})
			if errors.Is(err, api.ErrNoBridge) {
				settled, err = storedHistory(strings.Join(args, " "), limit)
			}
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), settled)
			}
			if len(settled) == 0 {
				cmd.PrintErrln(locale.Say("No settled request matches."))
			}
			for _, r := range settled {
				fmt.Fprintln(cmd.OutOrStdout(), historyLine(r))
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().IntVar(&limit, "limit", 100, "the most entries to print, newest first")
	return cmd
}

func storedHistory(filter string, limit int) ([]state.Request, error) {
	paths, err := config.Locate()
	if err != nil {
		return nil, err
	}
	return store.ReadHistory(paths.Database(), filter, limit)
}

func historyLine(r state.Request) string {
	who, ended := "—", r.Settled
	if r.Answer != nil {
		who, ended = strings.TrimSpace(locale.Name(r.Answer.Place)+" "+r.Answer.By), r.Answer.At
		switch r.Answer.Place {
		case state.ByRule:
			who = locale.Say("rule: %s", message.Clip(r.Answer.Rule, 60))
		case state.BySkip:
			who = locale.Say("skipped")
		}
	}
	return visible.Line(fmt.Sprintf("%s  %s  %s  %s  %s  %s  %s  %s", r.Settled.Local().Format(time.DateTime),
		r.ID, locale.Pad(locale.Name(r.Outcome), 9), locale.Pad(who, 15), locale.Say("after %-7s", message.Duration(ended.Sub(r.Asked))),
		locale.Pad(locale.Name(r.Risk), 6), r.Project, message.Clip(r.Command, 200)))
}
