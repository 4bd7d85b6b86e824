package opencode

import (
	"strings"

	"kirohook/bridge/state"
)

// A fileDiff has Before and After in OpenCode 1.1, and a Patch since.
type fileDiff struct {
	File, Patch, Before, After string
	Additions, Deletions       int
}

func fileChanges(diffs []fileDiff) (changes []state.FileChange) {
	for _, d := range diffs {
		changes = append(changes, state.FileChange{Path: d.File, Added: d.Additions, Removed: d.Deletions})
	}
	return changes
}

func joinPatches(files []fileDiff) string {
	var all strings.Builder
	for _, file := range files {
		if all.WriteString(file.Patch); file.Patch != "" && !strings.HasSuffix(file.Patch, "\n") {
			all.WriteByte('\n')
		}
	}
	return all.String()
}
