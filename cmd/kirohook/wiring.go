package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
	"gopkg.in/natefinch/lumberjack.v2"

	"kirohook/bridge"
	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/machine"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/opencode"
	"kirohook/bridge/route"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func logFile(paths config.Paths) string { return filepath.Join(paths.State, "bridge.log") }

func newBridge(database *store.Store, log *slog.Logger, paths config.Paths, settings config.Settings) *bridge.Bridge {
	return bridge.New(bridge.Options{
		Store: database, Log: log, Version: version, Alive: machine.Alive, AtDesk: machine.AtDesk,
		Saved: paths.Saved(), Attachments: paths.Attachments(), Incoming: paths.Incoming(), Checkpoints: paths.Checkpoints(),
		Route:  func(settings config.Settings) bridge.Chat { return route.ForMachine(settings, paths.State, log) },
		Paired: openclaw.Machine{State: paths.State}.Paired, Launcher: new(launcher),
	}, settings)
}

// startBridge opens the database and the sockets and starts the bridge. wait
// returns when ctx has ended and all is closed. The caller holds the lock.
// lastGood are the settings to use if the file is broken, and news is shown among the links.
func startBridge(ctx context.Context, paths config.Paths, lock *flock.Flock, lastGood config.Settings, news []state.Link) (wait func() error, err error) {
	files, err := openFiles(paths, lock)
	if err != nil {
		return nil, err
	}
	logs := &lumberjack.Logger{Filename: logFile(paths), MaxSize: 5, MaxBackups: 2}
	log := slog.New(slog.NewTextHandler(logs, nil))
	log.Info("the bridge starts", "version", version, "pid", os.Getpid())

	// A process may have waited days for the lock, so the level and the rules that it once read allow nothing now.
	current, broken := loadSettings(paths)
	if broken != nil {
		current = lastGood
	}
	b := newBridge(files.database, log, paths, current)
	if broken != nil {
		b.Unconfigured()
	}
	for _, link := range news {
		b.Report(link)
	}
	group, ctx := errgroup.WithContext(ctx)
	settings := &reloader{ctx: ctx, paths: paths, bridge: b}
	_ = settings.reload() // The bridge shows what is wrong.
	attach := func(agent bridge.Agent) { b.Attach(ctx, agent) }
	for _, run := range []func(){
		func() { b.Run(ctx) },
		func() { settings.watch(lastGood) },
		func() { opencode.Serve(ctx, files.tunnels, log, attach) },
		func() { opencode.Discover(ctx, opencode.ServiceFile(), log, attach) },
		func() { machine.KeepAwake(ctx, b.AwaitNeed) },
	} {
		group.Go(func() error { run(); return nil })
	}
	group.Go(func() error { return api.Serve(ctx, files.calls, b, settings.reload) })
	group.Go(func() error { return files.watch(ctx) })
	return func() error { return errors.Join(files.close(group.Wait()), logs.Close()) }, nil
}
