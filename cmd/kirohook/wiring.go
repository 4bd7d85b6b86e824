package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	"gopkg.in/natefinch/lumberjack.v2"

	"kirohook/bridge"
	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/machine"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/opencode"
	"kirohook/bridge/route"
	"kirohook/bridge/store"
)

func logFile(paths config.Paths) string { return filepath.Join(paths.State, "bridge.log") }

func newBridge(database *store.Store, log *slog.Logger, paths config.Paths, settings config.Settings) *bridge.Bridge {
	return bridge.New(bridge.Options{
		Store: database, Log: log, Version: version, Alive: machine.Alive, AtDesk: machine.AtDesk,
		Saved: paths.Saved(), Attachments: paths.Attachments(), Checkpoints: paths.Checkpoints(),
		Route:  func(settings config.Settings) bridge.Chat { return route.ForMachine(settings, paths.State, log) },
		Paired: openclaw.Machine{State: paths.State}.Paired, Launcher: new(launcher),
	}, settings)
}

// startBridge opens the database and the sockets and starts the bridge. wait
// returns when ctx has ended and all is closed. The caller holds the lock.
// lastGood are the settings to use if the file is broken.
func startBridge(ctx context.Context, paths config.Paths, lastGood config.Settings) (wait func() error, err error) {
	database, err := store.Open(paths.Database())
	if err != nil {
		return nil, err
	}
	calls, err := listen(ctx, paths.Socket)
	if err != nil {
		return nil, errors.Join(err, database.Close())
	}
	tunnels, err := listen(ctx, paths.Tunnel)
	if err != nil {
		return nil, errors.Join(err, calls.Close(), database.Close())
	}
	logs := &lumberjack.Logger{Filename: logFile(paths), MaxSize: 5, MaxBackups: 2}
	log := slog.New(slog.NewTextHandler(logs, nil))
	log.Info("the bridge starts", "version", version, "pid", os.Getpid())

	// A process may have waited days for the lock, so the level and the rules that it once read allow nothing now.
	current, broken := loadSettings(paths)
	if broken != nil {
		current = lastGood
	}
	b := newBridge(database, log, paths, current)
	if broken != nil {
		b.Unconfigured()
	}
	group, ctx := errgroup.WithContext(ctx)
	settings := &reloader{ctx: ctx, paths: paths, bridge: b}
	_ = settings.reload() // The bridge shows what is wrong.
	attach := func(agent bridge.Agent) { b.Attach(ctx, agent) }
	for _, run := range []func(){
		func() { b.Run(ctx) },
		func() { settings.watch(lastGood) },
		func() { opencode.Serve(ctx, tunnels, log, attach) },
		func() { opencode.Discover(ctx, opencode.ServiceFile(), log, attach) },
		func() { machine.KeepAwake(ctx, b.AwaitNeed) },
	} {
		group.Go(func() error { run(); return nil })
	}
	group.Go(func() error { return api.Serve(ctx, calls, b, settings.reload) })
	return func() error { return errors.Join(group.Wait(), database.Close(), logs.Close()) }, nil
}

// listen replaces any socket that a killed bridge left behind.
func listen(ctx context.Context, socket string) (net.Listener, error) {
	if err := os.Remove(socket); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err != nil {
		return nil, fmt.Errorf("cannot open the bridge's socket: %w", err)
	}
	if err := os.Chmod(socket, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}
