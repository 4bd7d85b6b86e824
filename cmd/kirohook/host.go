package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
)

// dial returns a client of the bridge, which need not be running.
func dial() (*api.Client, error) {
	paths, err := config.Locate()
	return api.Dial(paths.Socket), err
}

// tryLock takes the bridge's lock if it is free.
func tryLock(paths config.Paths) (lock *flock.Flock, got bool, err error) {
	if err := paths.Prepare(); err != nil {
		return nil, false, err
	}
	lock = flock.New(filepath.Join(paths.State, "bridge.lock"))
	if got, err = lock.TryLock(); err != nil {
		return nil, false, fmt.Errorf("cannot take the bridge's lock: %w", err)
	}
	return lock, got, nil
}

// takeLock takes the lock that lets one process run the bridge. If another has
// it, takeLock calls waiting and waits. It returns nil if ctx ends first.
func takeLock(ctx context.Context, paths config.Paths, waiting func()) (*flock.Flock, error) {
	lock, got, err := tryLock(paths)
	if err != nil {
		return nil, err
	} else if got {
		return lock, nil
	}
	waiting()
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
			return nil, fmt.Errorf("cannot take the bridge's lock: %w", err)
		}
		return lock, nil
	case <-ctx.Done():
		return nil, nil
	}
}

// host returns a client of the running bridge. Until stop, this process runs
// the bridge whenever no other does.
func host(ctx context.Context, paths config.Paths) (client *api.Client, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	settings, _ := loadSettings(paths) // The bridge reads them again, and shows what is wrong.
	ready, ended := make(chan error, 2), make(chan struct{})
	go func() {
		defer close(ended)
		for ctx.Err() == nil {
			err := hostOnce(ctx, paths, settings, func() { offer(ready, nil) })
			offer(ready, err)
			select {
			case <-ctx.Done():
			case <-time.After(2 * time.Second):
			}
		}
		offer(ready, ctx.Err())
	}()
	stop = func() { cancel(); <-ended }
	if err := <-ready; err != nil {
		stop()
		return nil, nil, err
	}
	client = api.Dial(paths.Socket)
	awaitBridge(ctx, client)
	return client, stop, nil
}

func hostOnce(ctx context.Context, paths config.Paths, settings config.Settings, ready func()) error {
	lock, err := takeLock(ctx, paths, ready)
	if lock == nil {
		return err
	}
	defer lock.Close()
	wait, err := startBridge(ctx, paths, settings)
	if err != nil {
		return err
	}
	ready()
	return wait()
}

func offer(ready chan<- error, err error) {
	select {
	case ready <- err:
	default:
	}
}

// awaitBridge gives a process that has only just taken the lock a moment to open its socket.
func awaitBridge(ctx context.Context, client *api.Client) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for {
		if _, err := client.Summary(ctx); !errors.Is(err, api.ErrNoBridge) {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}
