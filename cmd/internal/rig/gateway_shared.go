package rig

import (
	"slices"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
)

// lasting fails the test that has the shared program now, and cleans up only in StopShared.
type lasting struct {
	T
	cleanups []func()
}

func (l *lasting) Cleanup(f func()) { l.cleanups = append(l.cleanups, f) }

func (l *lasting) end() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
	l.cleanups = nil
}

var shared struct {
	lasting
	gateway *Gateway
	model   *fakemodel.Server
}

// SharedGateway is the test binary's one gateway, running, and OpenClaw's own
// model. It has the plugin, which claims Group until a bridge names Forum or
// the owner's private chat. Its Telegram is emptied for each test, so tests
// that share it must not run in parallel. TestMain must call StopShared.
func SharedGateway(t T) (*Gateway, *fakemodel.Server) {
	t.Helper()
	shared.T = t
	if shared.gateway == nil {
		shared.model = fakemodel.Start(&shared)
		gateway := NewGateway(&shared, NewHome(&shared), faketelegram.Start(&shared), shared.model.URL)
		gateway.Install(state.Address{Chat: faketelegram.Group}, state.Address{Chat: faketelegram.Forum})
		shared.gateway = gateway
	}
	shared.gateway.Telegram.Reset(t)
	shared.gateway.Telegram.Patience(Patience)
	if !shared.gateway.running() {
		shared.gateway.Launch()
	}
	shared.gateway.WaitReady()
	return shared.gateway, shared.model
}

// StopShared ends the shared gateway and the shared Sisyphus, if they were started.
func StopShared() {
	shared.end()
	sharedSisyphus.end()
	shared.gateway, sharedSisyphus.Sisyphus = nil, nil
}
