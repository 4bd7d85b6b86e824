package main

import (
	"context"
	"errors"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// dial returns a client of the bridge, which need not be running.
func dial() (*api.Client, error) {
	paths, err := config.Locate()
	return api.Dial(paths.Socket), err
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
			started := func() { offer(ready, nil) }
			offer(ready, keepBridge(ctx, paths, settings, started, started, func(state.Link) {}))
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

// keepBridge runs the bridge once this process has the lock, and starts it anew if its files are deleted.
// It calls waiting if another process runs it, running when this one does, and say with what else is worth printing.
func keepBridge(ctx context.Context, paths config.Paths, settings config.Settings, waiting, running func(), say func(state.Link)) error {
	var news []state.Link
	for ctx.Err() == nil {
		lock, err := takeLock(ctx, paths, waiting)
		if lock == nil {
			return err
		}
		wait, err := startBridge(ctx, paths, lock, settings, news)
		if err == nil {
			running()
			err = wait()
		}
		_ = lock.Close() // The end of the process would release it too.
		gone, isGone := errors.AsType[*filesGone](err)
		if !isGone {
			return err
		}
		news = []state.Link{api.FilesLink(paths.State, gone.aside)}
		say(news[0])
	}
	return nil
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
