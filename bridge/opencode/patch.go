package opencode

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"kirohook/bridge/state"
)

// mostCompared bounds the files that one list compares anew. The others' counts are the sums over their tasks.
const mostCompared = 32

// withPatch gives a file the hunks of a unified diff, and counts their lines.
func withPatch(file state.FileDiff, patch string) state.FileDiff {
	file.Cut, file.Patch, file.Added, file.Removed = isCut(patch), "", 0, 0
	if start := strings.Index("\n"+patch, "\n@@ "); start >= 0 {
		file.Patch = shorten(patch[start:], maxText)
	}
	file.Added, file.Removed = strings.Count(file.Patch, "\n+"), strings.Count(file.Patch, "\n-")
	return file
}

// ChangedFiles reads each task's list of files. A file's Ref names the first and the last task that changed it.
func (v *v1) ChangedFiles(ctx context.Context, session state.Session) (files []state.FileDiff, err error) {
	drop := []string{"parts", "info.summary.diffs.patch", "info.summary.diffs.before", "info.summary.diffs.after"}
	for _, field := range strings.Fields("system error path tokens model modelID providerID mode agent time parentID sessionID cost finish tools") {
		drop = append(drop, "info."+field)
	}
	var messages []v1Message
	if err := v.get(ctx, route("/session/%s/message", session.ID), &messages, drop...); err != nil {
		return nil, err
	}
	at := map[string]int{}
	for _, m := range messages {
		for _, d := range m.diffs() {
			if _, known := at[d.File]; !known {
				at[d.File], files = len(files), append(files, state.FileDiff{FileChange: state.FileChange{Path: d.File}, Ref: m.Info.ID})
			}
			file := &files[at[d.File]]
			first, _, _ := strings.Cut(file.Ref, " ")
			file.Ref, file.Added, file.Removed = first+" "+m.Info.ID, file.Added+d.Additions, file.Removed+d.Deletions
		}
	}
	// A later task may have taken back what an earlier one did.
	compared := 0
	for i, file := range files {
		if first, last, _ := strings.Cut(file.Ref, " "); first != last && compared < mostCompared {
			compared++
			if net, err := v.Patch(ctx, session, file); err == nil && !net.Cut {
				files[i].FileChange = net.FileChange
			}
		}
	}
	slices.SortFunc(files, func(a, b state.FileDiff) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// Patch compares a file before the first task that changed it with after the last.
func (v *v1) Patch(ctx context.Context, session state.Session, file state.FileDiff) (state.FileDiff, error) {
	first, last, _ := strings.Cut(file.Ref, " ")
	before, after, err := v.sidesIn(ctx, session.ID, first, file.Path)
	if err == nil && last != first {
		_, after, err = v.sidesIn(ctx, session.ID, last, file.Path)
	}
	if file.Cut = isCut(before) || isCut(after); err != nil || file.Cut {
		return file, err
	}
	return withPatch(file, udiff.Unified("a", "b", before, after)), nil
}

// sidesIn is a file before and after one task. Both are empty for a binary file.
func (v *v1) sidesIn(ctx context.Context, session, message, path string) (before, after string, err error) {
	var m v1Message
	err = v.get(ctx, route("/session/%s/message/%s", session, message), &m, "parts", "info.system")
	for _, d := range m.diffs() {
		if d.File == path && d.Patch != "" {
			before, after = sides(d.Patch)
		} else if d.File == path {
			before, after = d.Before, d.After
		}
	}
	return before, after, err
}

// ChangedFiles compares the session's first task with its last, which each file's Ref names.
func (v *v2) ChangedFiles(ctx context.Context, session state.Session) (files []state.FileDiff, err error) {
	first, err := v.task(ctx, session.ID, "asc")
	if err != nil || first.ID == "" {
		return nil, err
	}
	last, err := v.task(ctx, session.ID, "desc")
	if err != nil {
		return nil, err
	}
	diffs, err := v.diff(ctx, session.ID, url.Values{"from": {first.ID}, "to": {last.ID}, "context": {"0"}})
	for _, change := range fileChanges(diffs) {
		files = append(files, state.FileDiff{FileChange: change, Ref: first.ID + " " + last.ID})
	}
	return files, err
}

func (v *v2) Patch(ctx context.Context, session state.Session, file state.FileDiff) (state.FileDiff, error) {
	first, last, _ := strings.Cut(file.Ref, " ")
	diffs, err := v.diff(ctx, session.ID, url.Values{"from": {first}, "to": {last}, "context": {"3"}})
	for _, d := range diffs {
		if d.File == file.Path {
			file = withPatch(file, d.Patch)
		}
	}
	return file, err
}
