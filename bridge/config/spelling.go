package config

import (
	"fmt"
	"os"
	"strings"

	"kirohook/bridge/internal/spelling"
)

// Misspelt names the variables that are nearly ours. They are no error, since
// other programs begin theirs with KIRO_ too.
func Misspelt() (hints []string) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(name, "KIRO_") {
			continue
		}
		if k, edits := nearest(name); name != k.variable() && (4*edits <= len(k.name) || strings.HasPrefix(name, k.variable()+"_")) {
			hints = append(hints, fmt.Sprintf("%s is not a setting: did you mean %s?", name, k.variable()))
		}
	}
	return hints
}

// nearest returns the setting whose name is the fewest edits from name.
func nearest(name string) (best key, edits int) {
	name = strings.TrimPrefix(strings.ToLower(name), "kiro_")
	for i, k := range new(Settings).keys() {
		if d := spelling.Distance(name, k.name); i == 0 || d < edits {
			best, edits = k, d
		}
	}
	return best, edits
}
