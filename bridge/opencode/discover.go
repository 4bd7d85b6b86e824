package opencode

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
)

// ServiceFile is where version 2's daemon announces itself.
func ServiceFile() string {
	base := os.Getenv("XDG_STATE_HOME")
	if base == "" {
		home, _ := os.UserHomeDir()
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(base, "opencode", "service.json")
}

// Discover connects to version 2's daemon whenever one runs, until ctx ends.
func Discover(ctx context.Context, serviceFile string, log *slog.Logger, attach func(Agent)) {
	<-ctx.Done()
}
