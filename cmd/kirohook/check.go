package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func checkCommand() *cobra.Command {
	var check state.Check
	var level, dir string
	cmd := &cobra.Command{
		Use:   "check [--auto LEVEL] [--dir DIR] [--edit] -- COMMAND_OR_PATH",
		Short: "Tell whether a command or an edit would go ahead, without running it",
		Long: `Print allow, ask or deny, and below it why, the risk, and what it would do. This is
the bridge's own decision, under your level and your rules. It runs nothing, needs no
bridge, and exits 0 for every verdict. Quote the command, so that your shell does not
run a part of it.`,
		Example: `  kirohook check -- 'git status && npm test'
  kirohook check --auto work --dir ~/code/shop -- 'make check'
  kirohook check --edit -- .github/workflows/ci.yml`,
		DisableFlagsInUseLine: true,
		RunE: withRules(func(c *ruleCommand, args []string) (err error) {
			if check.Subject, err = checkSubject(c.Command, args, check.Edit); err != nil {
				return err
			}
			if check.Directory, err = existingFolder(dir); err != nil {
				return err
			}
			if c.Flags().Changed("auto") {
				if check.Level, err = config.ParseLevel(level); err != nil {
					return fmt.Errorf("--auto %w", err)
				}
			}
			ruling, err := consult(c, func(k keeper, ctx context.Context) (state.Ruling, error) { return k.Check(ctx, check) })
			if err != nil {
				return err
			}
			if c.unread {
				c.print(c.words().RulingUnread(ruling))
			} else {
				c.print(c.words().Ruling(ruling))
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&level, "auto", "", "judge at this `level` (off, read or work), and not at the one in force")
	cmd.Flags().StringVar(&dir, "dir", ".", "the project's `folder`")
	cmd.Flags().BoolVar(&check.Edit, "edit", false, "judge an edit of a file, and not a command")
	cmd.Flags().SetInterspersed(false) // The command has flags of its own.
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("auto", cobra.FixedCompletions(levelCompletions(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("dir")
	return cmd
}

// checkSubject refuses a flag of ours after the command, which would be judged as a part of it.
func checkSubject(cmd *cobra.Command, args []string, edit bool) (string, error) {
	subject := strings.Join(args, " ")
	ours := func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "--auto" || name == "--dir" || name == "--edit"
	}
	switch {
	case strings.TrimSpace(subject) == "":
		return "", errors.New("check takes a command, or a path after --edit, as in: kirohook check -- 'npm test'")
	case cmd.ArgsLenAtDash() != 0 && slices.ContainsFunc(args, ours):
		return "", errors.New("put check's own flags first, and then -- and the command")
	case edit && len(args) > 1:
		return "", errors.New("--edit takes one path: quote it if it has spaces")
	}
	return subject, nil
}

// existingFolder makes a --dir absolute.
func existingFolder(dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("--dir takes a project's folder, and %q is not a folder", dir)
	}
	return filepath.Abs(dir)
}
