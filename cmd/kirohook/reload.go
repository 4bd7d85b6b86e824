package main

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/risk"
)

// loadSettings adds risk rules for KiroHook's own folders, which the rating
// knows only at their usual places.
func loadSettings(paths config.Paths) (config.Settings, error) {
	settings, err := config.Load(paths)
	for _, folder := range []string{filepath.Dir(paths.File), paths.State} {
		settings.Risk = append(settings.Risk, risk.OwnFolder(folder, settings.Lang))
	}
	return settings, err
}

// missedFor is how long the settings stay in force after their file has gone.
const missedFor = time.Minute

// reloader keeps a bridge, and the listener for notices, in step with the settings.
type reloader struct {
	ctx    context.Context
	paths  config.Paths
	bridge *bridge.Bridge

	mu sync.Mutex
	// loaded says that the file was good at least once.
	loaded bool
	// hadFile says that the settings in force came from a file, and missed waits for it to come back.
	hadFile bool
	missed  *time.Timer
	address string
	// hangUp stops the listener and waits for it.
	hangUp func()
	// failed says that the listener has stopped by itself, as on a busy port.
	failed atomic.Bool
}

// reload reads the settings. Broken ones leave the last good ones in force.
func (r *reloader) reload() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.missed != nil {
		r.missed.Stop()
	}
	r.missed, r.hadFile = nil, r.written()
	settings, err := loadSettings(r.paths)
	if err != nil {
		r.bridge.Report(api.SettingsLink(err))
		return err
	}
	r.loaded = true
	r.bridge.Report(api.SettingsLink(nil))
	r.bridge.Report(api.GateLink(r.saveGated(settings.GatedTools)))
	r.bridge.Configure(settings)
	r.listen(settings.NotifyAddress)
	return nil
}

func (r *reloader) written() bool {
	info, err := os.Stat(r.paths.File)
	return err == nil && info.Size() > 0
}

// changed reloads, unless the file has gone, as it does for a moment during a sync or a checkout.
// The chat is then kept for a while, so that no report is lost, but no rule answers.
func (r *reloader) changed() {
	r.mu.Lock()
	missing := r.hadFile && !r.written()
	if missing && r.missed == nil {
		r.bridge.Unconfigured()
		r.bridge.Report(api.MissingLink())
		r.missed = time.AfterFunc(missedFor, func() {
			if r.ctx.Err() == nil {
				_ = r.reload() // The bridge shows what is wrong.
			}
		})
	}
	r.mu.Unlock()
	if !missing {
		_ = r.reload() // The bridge shows what is wrong.
	}
}

// saveGated tells the plugin which tools to hold. A settings file that is missing
// or empty, as in the middle of a save or a sync, takes no gate away.
func (r *reloader) saveGated(tools []string) error {
	if r.written() || len(tools) > 0 {
		return opencode.SaveGated(r.paths.Gate(), tools)
	}
	return nil
}

// watch reloads after each change of the file, until the bridge ends.
func (r *reloader) watch(lastGood config.Settings) {
	r.mu.Lock()
	if !r.loaded {
		r.listen(lastGood.NotifyAddress)
	}
	r.mu.Unlock()
	if err := config.Watch(r.ctx, r.paths, r.changed); err != nil {
		r.bridge.Report(api.ReloadLink(err))
	}
	<-r.ctx.Done()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listen("")
}

func (r *reloader) listen(address string) {
	if address == r.address && !r.failed.Load() {
		return
	}
	if r.hangUp != nil {
		r.hangUp()
	}
	r.address, r.hangUp = address, nil
	r.failed.Store(false)
	r.bridge.Report(api.NoticesLink(nil))
	if address == "" {
		return
	}
	ctx, cancel := context.WithCancel(r.ctx)
	ended := make(chan struct{})
	r.hangUp = func() { cancel(); <-ended }
	go func() {
		defer close(ended)
		if err := api.ServeNotices(ctx, address, r.bridge.Notify); err != nil {
			r.failed.Store(true)
			r.bridge.Report(api.NoticesLink(err))
		}
	}()
}
