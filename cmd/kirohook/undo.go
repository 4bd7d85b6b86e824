package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"kirohook/bridge/api"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

func undoCommand() *cobra.Command {
	cmd := restoreCommand(false)
	cmd.Use, cmd.Short = "undo", "Take back the files of the last turn in this folder's project"
	cmd.Long = `List the files that the last turn changed in this folder's project, ask once, and restore
them. A file that has changed since is left alone. All that undo overwrites is saved, and
redo puts it back. Undo cannot take back commits, pushes, or anything outside the project.`
	cmd.Example = "  kirohook undo\n  kirohook undo --dry-run"
	return cmd
}

func redoCommand() *cobra.Command {
	cmd := restoreCommand(true)
	cmd.Use, cmd.Short = "redo", "Put back what undo took back"
	cmd.Example = "  kirohook redo\n  kirohook redo --yes"
	return cmd
}

func restoreCommand(redo bool) *cobra.Command {
	var yes, dryRun bool
	cmd := &cobra.Command{
		Args: cobra.NoArgs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
			folder, err := os.Getwd()
			if err != nil {
				return err
			}
			u, err := patiently(cmd.Context(), func(ctx context.Context) (state.Undo, error) {
				return client.Undo(ctx, state.UndoWish{Directory: folder, Redo: redo})
			})
			if err != nil {
				return err
			}
			words, out := message.Terminal(language()), cmd.OutOrStdout()
			if !yes || dryRun || u.Count() == 0 {
				fmt.Fprint(out, words.Undo(u, time.Now()))
			}
			if dryRun || u.Count() == 0 {
				return nil
			}
			if !yes {
				fmt.Fprint(out, words.UndoPrompt())
				if agreed, err := agrees(cmd); !agreed {
					fmt.Fprint(out, words.UndoKept())
					return err
				}
			}
			// The bridge has just answered, and many files may take longer than the usual patience.
			if u, err = client.Undo(cmd.Context(), state.UndoWish{Turn: u.Turn, Redo: redo, Seal: u.Seal}); err != nil {
				return err
			} else if !u.Done {
				return errors.New("the files have changed since they were listed, so nothing was done: run it again")
			}
			fmt.Fprint(out, words.Undo(u, time.Now()))
			return nil
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "ask nothing")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list the files and change none")
	return cmd
}

// agrees reads a yes or a no. Ctrl-C, and the end of the input, are a no with an error.
func agrees(cmd *cobra.Command) (bool, error) {
	lines := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // The line is empty if nothing could be read.
		lines <- line
	}()
	select {
	case <-cmd.Context().Done():
		return false, errors.New("interrupted")
	case line := <-lines:
		if line == "" {
			return false, errors.New("no answer was given: add --yes to go ahead without one")
		}
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(width.Fold.String(line)))), nil
	}
}

// waive lets the level work do without a checkpoint in a folder's project.
func waive(cmd *cobra.Command, dir string) error {
	folder, err := existingFolder(dir)
	if err != nil {
		return err
	}
	return withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
		gap, err := patiently(cmd.Context(), func(ctx context.Context) (state.Gap, error) { return client.Waive(ctx, folder) })
		if err == nil {
			fmt.Fprint(cmd.OutOrStdout(), message.Terminal(language()).Waived(gap))
		}
		return err
	})(cmd, nil)
}
