package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"kirohook/bridge/config"
)

// isAt reports whether a path still leads to a file.
func isAt(path string, file os.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(now, file)
}

// inPlace reports whether a lock that is held is still the one that other processes would find.
func inPlace(lock *flock.Flock) bool {
	held, err := lock.Stat()
	return err == nil && isAt(lock.Path(), held)
}

// answers reports whether a bridge listens. One whose lock was deleted does, until it notices.
func answers(paths config.Paths) bool {
	conn, err := (&net.Dialer{Timeout: time.Second}).DialContext(context.Background(), "unix", paths.Socket)
	return err == nil && conn.Close() == nil
}

// tryLock takes the bridge's lock if it is free and no bridge runs.
func tryLock(paths config.Paths) (lock *flock.Flock, got bool, err error) {
	if err := paths.Prepare(); err != nil {
		return nil, false, err
	}
	lock = flock.New(filepath.Join(paths.State, "bridge.lock"))
	if got, err = lock.TryLock(); err != nil {
		return nil, false, fmt.Errorf("cannot take the bridge's lock: %w", err)
	}
	if got && answers(paths) {
		return lock, false, lock.Close()
	}
	return lock, got, nil
}

// takeLock takes the lock that lets one process run the bridge. If another has
// it, takeLock calls waiting once and waits. It returns nil if ctx ends first.
func takeLock(ctx context.Context, paths config.Paths, waiting func()) (*flock.Flock, error) {
	for first := true; ; first = false {
		lock, got, err := tryLock(paths)
		if err != nil {
			return nil, err
		} else if got {
			return lock, nil
		} else if first {
			waiting()
		}
		if err := awaitLock(ctx, lock); err != nil || ctx.Err() != nil {
			return nil, err
		} else if inPlace(lock) && !answers(paths) {
			return lock, nil
		}
		_ = lock.Close() // Its file was deleted under the last holder, who may be running still.
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// awaitLock returns once it has the lock, or ctx has ended.
func awaitLock(ctx context.Context, lock *flock.Flock) error {
	// The kernel's wait costs nothing but cannot be cancelled, so it has a goroutine of its own.
	taken := make(chan error)
	go func() {
		select {
		case taken <- lock.Lock():
		case <-ctx.Done():
			_ = lock.Close()
		}
	}()
	select {
	case err := <-taken:
		if err != nil {
			return fmt.Errorf("cannot take the bridge's lock: %w", err)
		} else if ctx.Err() != nil {
			_ = lock.Close()
		}
	case <-ctx.Done():
	}
	return nil
}
