package config

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long the file must rest before it counts as saved.
	quiet = 150 * time.Millisecond
	// An editor empties or removes the file first, and may be slow to write it.
	quietWhenEmpty = time.Second
	maxLinks       = 40
)

// Watch calls changed once it is watching, since the caller's last read may be
// stale by then, and after each save of the settings file. It returns nil when
// ctx ends; an error means that it could not watch at all.
func Watch(ctx context.Context, p Paths, changed func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch the settings for changes: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	steps, err := follow(watcher, p.File)
	if err != nil {
		return fmt.Errorf("cannot watch the settings for changes: %w", err)
	}
	changed()
	var rested <-chan time.Time
	patient := false
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if slices.ContainsFunc(steps, func(step string) bool { return event.Name == step || event.Name == filepath.Dir(step) }) {
				rested, patient = time.After(quiet), false
			}
		case <-watcher.Errors: //nolint:errcheck // Whatever it was, events may be lost, so read again.
			rested = time.After(quiet)
		case <-rested:
			if steps, err = follow(watcher, p.File); err != nil {
				rested = time.After(quietWhenEmpty)
			} else if info, err := os.Stat(p.File); !patient && (err != nil || info.Size() == 0) {
				rested, patient = time.After(quietWhenEmpty), true
			} else {
				changed()
			}
		}
	}
}

// follow watches folders and not the file, which an atomic save replaces.
func follow(watcher *fsnotify.Watcher, file string) ([]string, error) {
	steps := way(file)
	for _, folder := range watcher.WatchList() {
		if !slices.ContainsFunc(steps, func(step string) bool { return filepath.Dir(step) == folder }) {
			_ = watcher.Remove(folder) // It may be gone already.
		}
	}
	var err error
	for _, step := range steps {
		// Only the last one matters: a link further up may be in a folder that we cannot read.
		err = watcher.Add(filepath.Dir(step))
	}
	if now := way(file); !slices.Equal(now, steps) {
		return follow(watcher, file)
	}
	return steps, err
}

// way lists the names that decide what a path leads to: each link, and then
// the file or the first thing missing.
func way(path string) (steps []string) {
	path, _ = filepath.Abs(path)
	at, rest := "/", strings.Split(path, "/")
	for len(rest) > 0 && len(steps) < maxLinks {
		next := filepath.Join(at, rest[0])
		rest = rest[1:]
		if target, err := os.Readlink(next); err == nil {
			steps, rest = append(steps, next), append(strings.Split(target, "/"), rest...)
			if filepath.IsAbs(target) {
				at = "/"
			}
			continue
		}
		at = next
		if info, err := os.Lstat(at); err != nil || !info.IsDir() {
			break
		}
	}
	return append(steps, at)
}
