package opencode

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/internal/wait"

	"github.com/fsnotify/fsnotify"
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

// A service is the content of the service file.
type service struct {
	Version, URL, Password string
	PID                    int
}

func (s service) alive() bool { return s.PID > 0 && syscall.Kill(s.PID, 0) == nil }

// Discover connects to version 2's daemon whenever one runs, and calls attach
// for each connection, as Serve does. It returns when ctx has ended and attach
// has returned.
func Discover(ctx context.Context, serviceFile string, log *slog.Logger, attach func(bridge.Agent)) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		log.Error("cannot watch for OpenCode 2; only one that runs now will be found", "error", err)
		if s, err := readService(serviceFile); err == nil {
			follow(ctx, s, log, attach)
		}
		<-ctx.Done()
		return
	}
	defer func() { _ = watcher.Close() }()

	var (
		current   service
		following sync.WaitGroup
		stop      = func() {}
	)
	defer following.Wait()
	for {
		if err := watchNearest(watcher, filepath.Dir(serviceFile)); err != nil {
			log.Error("cannot watch for OpenCode 2", "error", err)
		}
		// A file that is missing or half written leaves a working connection alone.
		if s, err := readService(serviceFile); err == nil && s != current {
			stop()
			following.Wait()
			current = s
			stop = goUntil(ctx, &following, func(ctx context.Context) { follow(ctx, s, log, attach) })
		}
		if !awaitChange(ctx, watcher, serviceFile) {
			return
		}
	}
}

func goUntil(ctx context.Context, group *sync.WaitGroup, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	group.Go(func() {
		defer cancel()
		work(ctx)
	})
	return cancel
}

func readService(path string) (s service, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	return s, err
}

// watchNearest watches dir, or while that is missing the nearest folder above it.
func watchNearest(watcher *fsnotify.Watcher, dir string) error {
	err := watcher.Add(dir)
	if parent := filepath.Dir(dir); errors.Is(err, os.ErrNotExist) && parent != dir {
		// The folder may have been made before the watch above it began.
		if err = watchNearest(watcher, parent); err == nil {
			_ = watcher.Add(dir)
		}
	}
	return err
}

// awaitChange waits for a change to path or a folder above it, and reports whether ctx is still live.
func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, path string) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-watcher.Errors: //nolint:errcheck // Any error may hide a change, so the file is read again.
			return true
		case event := <-watcher.Events:
			if strings.HasPrefix(filepath.Clean(path)+"/", filepath.Clean(event.Name)+"/") {
				return true
			}
		}
	}
}

// maxRefusals is how often a live process may refuse a connection before its
// id counts as reused, and the file as stale.
const maxRefusals = 16

// follow keeps connecting to one daemon for as long as it lives.
func follow(ctx context.Context, s service, log *slog.Logger, attach func(bridge.Agent)) {
	const firstWait, longestWait = 100 * time.Millisecond, 4 * time.Second
	log = log.With("opencode", s.PID)
	for delay, refusals := firstWait, 0; s.alive() && refusals < maxRefusals; delay = min(2*delay, longestWait) {
		began := time.Now()
		err := serveDaemon(ctx, s, log, attach)
		if errors.Is(err, syscall.ECONNREFUSED) {
			refusals++
		} else if err != nil && ctx.Err() == nil && !errors.Is(err, errStarting) {
			log.Warn("cannot connect to OpenCode 2", "error", err)
		}
		if time.Since(began) > longestWait {
			delay, refusals = firstWait, 0
		}
		if !wait.For(ctx, delay) {
			return
		}
	}
}
