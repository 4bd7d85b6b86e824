// Package ohmy tells oh-my-opencode's own files from those of the project that it works in.
package ohmy

import (
	"slices"
	"strings"
)

// IsState reports whether a file is oh-my-opencode's own. Its folder also holds
// what a person does want to hear of: plans, and the files that govern the agent.
func IsState(path string) bool {
	_, below, inside := strings.Cut("/"+path, "/.omo/")
	name, _, _ := strings.Cut(below, "/")
	return inside && !slices.Contains([]string{"plans", "drafts", "rules", "omo.json", "omo.jsonc", "lsp.json", "lsp-client.json"}, name)
}
