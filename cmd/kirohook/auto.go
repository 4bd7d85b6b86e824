package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func levelCompletions() []cobra.Completion {
	return []cobra.Completion{
		cobra.CompletionWithDesc("off", "only your own rules answer"),
		cobra.CompletionWithDesc("read", "also what only reads"),
		cobra.CompletionWithDesc("work", "also edits, builds, tests and local git"),
	}
}

func autoCommand() *cobra.Command {
	var span, dir string
	var withoutUndo bool
	cmd := &cobra.Command{
		Use:   "auto [LEVEL]",
		Short: "Show or switch how much goes ahead without asking",
		Long: `Show or switch the level, for all projects or for one.

  off    Only what your own rules allow goes ahead.
  read   Also what is known to only read, credentials aside.
  work   Also edits, builds, tests, linters and local git, inside the project.

No level allows a high risk, an unknown program, an install or a push. KiroHook is no
sandbox: an agent that may edit a test and run it can run anything.

A switch is stored. It beats the settings until its time ends or auto is changed there.`,
		Example: `  kirohook auto
  kirohook auto work --for 2h
  kirohook auto off --dir ~/code/bank`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: levelCompletions(),
		RunE: withRules(func(c *ruleCommand, args []string) error {
			change, err := autoChange(c.Command, args, span, dir)
			if err != nil {
				return err
			}
			if withoutUndo {
				if err := waive(c.Command, cmp.Or(dir, ".")); err != nil {
					return err
				}
			}
			c.writes = change.Level != ""
			auto, err := consult(c, func(k keeper, ctx context.Context) (state.Auto, error) { return k.Auto(ctx, change) })
			if err == nil {
				c.print(c.words().Levels(auto, time.Now()))
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&span, "for", "", "switch back after this `time`, such as 30m, 2h or 1d")
	cmd.Flags().StringVar(&dir, "dir", "", "only for the project in this `folder`")
	cmd.Flags().BoolVar(&withoutUndo, "without-undo", false, "let work make changes in this project, although it has no checkpoint")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions([]string{"30m", "2h", "8h"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("dir")
	return cmd
}

// autoChange refuses an empty --for or --dir, as from a variable that is not set, since it would widen the switch.
func autoChange(cmd *cobra.Command, args []string, span, dir string) (change state.AutoChange, err error) {
	if len(args) > 0 {
		if change.Level, err = config.ParseLevel(args[0]); err != nil {
			return change, fmt.Errorf("the level %w", err)
		}
	}
	if cmd.Flags().Changed("for") {
		if change.For, err = config.ParseDuration(span); err != nil || change.For == 0 {
			return change, errors.New("--for takes a time above 0 with its unit, such as 30m, 2h or 1d")
		} else if change.Level == "" {
			return change, errors.New("--for goes with a level, as in: kirohook auto work --for 2h")
		}
	}
	if cmd.Flags().Changed("dir") {
		change.Directory, err = existingFolder(dir)
	}
	return change, err
}
