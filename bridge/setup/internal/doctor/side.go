package doctor

import (
	"context"
	"errors"

	"kirohook/bridge/api"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/state"
)

// onlyGateway reports whether this account has the gateway's side of KiroHook and
// nothing else, as `setup openclaw --remote` leaves it. Such an account needs no
// OpenCode, no bridge and no chat of its own.
func (d *Doctor) onlyGateway(noBridge error) bool {
	settings := d.Settings.Current
	return errors.Is(noBridge, api.ErrNoBridge) && !d.ServiceInstalled && !d.Agent.Installed() &&
		settings.Chat.Chat == 0 && settings.TelegramToken == "" && settings.HookToken != "" && d.Gateway.Installed()
}

// checkGateway tests what the gateway does for every machine. What it does for
// one chat is tested on that chat's machine.
func (d *Doctor) checkGateway(ctx context.Context) []state.Link {
	links := health.Route(ctx, d.Settings.Current)
	return append(links, d.Gateway.Check(links)...)
}

// checkBridge counts a missing bridge as broken only if a service should be running
// it. Otherwise the person starts it when they need it.
func (d *Doctor) checkBridge(status state.Status, err error) state.Link {
	link := api.BridgeLink(status, d.Version, err)
	switch {
	case link.Health == state.Up:
		return health.Up(link.Name, words.DoctorBridgeRunning.Text(link.Cause))
	case !errors.Is(err, api.ErrNoBridge):
		return link
	case d.ServiceInstalled:
		return health.Down(link.Name, words.DoctorServiceStopped.Text(), words.DoctorServiceStoppedFix.Text(d.Term.Short(d.Paths.State)))
	}
	return health.Limited(link.Name, words.DoctorBridgeNotStarted.Text(), words.DoctorBridgeNotStartedFix.Text())
}

// whatToStart says what the person has yet to start, where nothing is broken.
func whatToStart(status state.Status, noBridge error) state.Text {
	if noBridge != nil {
		return words.DoctorStartAll.Text()
	}
	for _, agent := range status.Agents {
		if agent.Connected {
			return state.Text{}
		}
	}
	return words.DoctorStartOpenCode.Text()
}
