package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

func rulesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List your standing rules, or take one back",
		Long: `List the rules in force, with their scope, end and uses: those of the settings, those
made with Always, and the grants that a connected OpenCode 2 has saved.`,
		Example: "  kirohook rules\n  kirohook rules --json\n  kirohook rules remove k7m2x4",
		Args:    cobra.NoArgs,
		RunE: withRules(func(c *ruleCommand, _ []string) error {
			rules, err := consult(c, keeper.Rules)
			switch {
			case err != nil:
				return err
			case c.unread:
				return errors.New("the rules can't be listed")
			case asJSON:
				return printJSON(c.OutOrStdout(), append([]state.Rule{}, rules...))
			}
			c.print(c.words().Rules(rules, c.paths.File))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(&cobra.Command{
		Use:               "remove ID",
		Short:             "Take a rule back",
		Long:              "Take back a rule that Always made, or a grant of OpenCode 2. A rule of the settings is removed there.",
		Example:           "  kirohook rules remove k7m2x4",
		Args:              exactlyOne("the rule's id, which `kirohook rules` shows"),
		ValidArgsFunction: removableIDs,
		RunE: withRules(func(c *ruleCommand, args []string) error {
			c.writes = true
			rule, err := consult(c, func(k keeper, ctx context.Context) (state.Rule, error) { return k.RemoveRule(ctx, args[0]) })
			if err == nil {
				c.print(c.words().RuleRemoved(rule))
			}
			return err
		}),
	})
	return cmd
}

func removableIDs(cmd *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	cmd.SetErr(io.Discard)
	// After an error there is nothing to offer.
	_ = withRules(func(c *ruleCommand, _ []string) error {
		rules, err := consult(c, keeper.Rules)
		for _, r := range rules {
			if r.Origin != state.FromSettings {
				ids = append(ids, cobra.CompletionWithDesc(r.ID, visible.Line(r.Pattern())))
			}
		}
		return err
	})(cmd, args)
	return ids, cobra.ShellCompDirectiveNoFileComp
}
