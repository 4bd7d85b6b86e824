package opencode

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

func (v *v1) changes(ctx context.Context, session string, turn []message) []state.FileChange {
	// OpenCode counts lines in the background, and may go idle first.
	for delay := 25 * time.Millisecond; ; delay *= 2 {
		changes, counted := sumChanges(turn)
		last := turn[len(turn)-1]
		if counted || delay > briefly || time.Since(moment(last.ended())) > callTimeout || !wait.For(ctx, delay) {
			return changes
		}
		again, _, err := v.lastTurn(ctx, session, last.created)
		if err != nil || len(again) == 0 {
			return changes
		}
		turn = again
	}
}

// sumChanges adds up a turn's changes, and reports whether every touched file is among them.
func sumChanges(turn []message) (changes []state.FileChange, counted bool) {
	var touched []string
	for _, m := range turn {
		touched = append(touched, m.touched...)
		for _, file := range m.files {
			if i := slices.IndexFunc(changes, func(c state.FileChange) bool { return c.Path == file.Path }); i >= 0 {
				changes[i].Added += file.Added
				changes[i].Removed += file.Removed
			} else {
				changes = append(changes, file)
			}
		}
	}
	return changes, !slices.ContainsFunc(touched, func(path string) bool {
		return !slices.ContainsFunc(changes, func(c state.FileChange) bool { return strings.HasSuffix(path, c.Path) })
	})
}

// Diff compares each file before the session first changed it with after it
// last did. OpenCode 1.19 keeps diffs only for each task.
func (v *v1) Diff(ctx context.Context, session state.Session) (string, error) {
	var messages []v1Message
	if err := v.get(ctx, route("/session/%s/message", session.ID), &messages, "parts", "info.system", "info.error"); err != nil {
		return "", err
	}
	var files []fileDiff
	for _, m := range messages {
		for _, d := range m.diffs() {
			if d.Patch != "" {
				d.Before, d.After = sides(d.Patch)
			}
			if i := slices.IndexFunc(files, func(f fileDiff) bool { return f.File == d.File }); i >= 0 {
				files[i].After = d.After
			} else {
				files = append(files, d)
			}
		}
	}
	var diff strings.Builder
	for _, f := range files {
		switch {
		case isCut(f.Before) || isCut(f.After):
			fmt.Fprintf(&diff, "File %s changed, and is too large to compare\n", f.File)
		case f.Before == "" && f.After == "":
			fmt.Fprintf(&diff, "File %s changed, and is binary, empty or gone again\n", f.File)
		default:
			diff.WriteString(udiff.Unified("a/"+f.File, "b/"+f.File, f.Before, f.After))
		}
	}
	return diff.String(), nil
}

// sides returns the two files of a patch that has the whole file as context.
func sides(patch string) (before, after string) {
	if isCut(patch) {
		return patch, patch
	}
	_, hunk, _ := strings.Cut(patch, "\n@@")
	lines := strings.SplitAfter(hunk, "\n")[1:]
	var old, now strings.Builder
	for i, line := range lines {
		if line == "" || line[0] == '\\' {
			continue
		}
		text := line[1:]
		if i+1 < len(lines) && strings.HasPrefix(lines[i+1], `\`) {
			text = strings.TrimSuffix(text, "\n")
		}
		if line[0] != '+' {
			old.WriteString(text)
		}
		if line[0] != '-' {
			now.WriteString(text)
		}
	}
	return old.String(), now.String()
}
