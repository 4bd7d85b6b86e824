package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kirohook/bridge/state"
)

// A launcher starts OpenCode for the bridge, as `up --detach` does.
type launcher struct {
	// mu keeps two projects from each starting a tmux server.
	mu sync.Mutex
}

// usualPath is PATH with the folders in which installers put programs added at its end.
// launchd and systemd give a service a PATH without them, and the agent's own commands need them too.
func usualPath() string {
	path := filepath.SplitList(os.Getenv("PATH"))
	var usual []string
	if home, err := os.UserHomeDir(); err == nil {
		for _, folder := range []string{".opencode", ".local", ".bun", ".volta", ".npm-global", ".nix-profile"} {
			usual = append(usual, filepath.Join(home, folder, "bin"))
		}
	}
	for _, folder := range append(usual, "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/usr/bin", "/bin") {
		if info, err := os.Stat(folder); err == nil && info.IsDir() && !slices.Contains(path, folder) {
			path = append(path, folder)
		}
	}
	return strings.Join(path, string(filepath.ListSeparator))
}

func (l *launcher) Start(ctx context.Context, directory string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	// The bridge knows a project by its real path, so a link in its place leads somewhere that nobody allowed.
	if real, _ := filepath.EvalSymlinks(directory); real != directory {
		return state.ErrNotFound
	}
	w, err := findWorkspaceOn(usualPath(), directory)
	if err != nil {
		return err
	}
	return w.ensure(ctx, detachedWidth, detachedHeight)
}

func (l *launcher) Ended(ctx context.Context, directory string) (lastWords string, ended bool) {
	w, err := findWorkspaceOn(usualPath(), directory)
	if err != nil {
		return err.Error(), true
	}
	panes, _ := w.run(ctx, []string{"list-panes", "-s", "-t", w.target(), "-F", "#{@kirohook} #{pane_dead} #{pane_id}"})
	for line := range strings.Lines(panes) {
		if strings.HasPrefix(line, "opencode 0 ") {
			return "", false
		} else if pane, dead := strings.CutPrefix(line, "opencode 1 "); dead {
			// tmux scrolls the screen by a line to write that the pane is dead.
			screen, _ := w.run(ctx, []string{"capture-pane", "-p", "-J", "-S", "-10", "-t", strings.TrimSpace(pane)})
			screen, _, _ = strings.Cut(screen, "Pane is dead")
			said := []rune(strings.Join(strings.Fields(screen), " "))
			return string(said[max(0, len(said)-300):]), true
		}
	}
	return "", ctx.Err() == nil
}
