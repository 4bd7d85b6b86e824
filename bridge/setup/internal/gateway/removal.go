package gateway

import (
	"context"
	"slices"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
)

// A Leftover is something that uninstalling leaves on another account or machine, and what to do about it.
type Leftover struct{ Cause, Fix string }

// PlanLeaving returns the change that gives this machine's chat back to a gateway that is not this
// user's, and what uninstalling this side leaves on the other. The change must follow the settings' removal.
func (in *Installer) PlanLeaving() (changes []plan.Change, left []Leftover) {
	g := in.locate()
	settings, _ := config.Load(in.Paths) // The settings' own removal reports a broken file.
	if files.Exists(g.addons()[0].folder) {
		return nil, in.leftOnMachines(g)
	}
	if settings.HookToken == "" || settings.TelegramToken != "" {
		return nil, nil
	}
	left = []Leftover{{
		Cause: locale.Say("The gateway at %s keeps KiroHook's plugin. In a paired group, its assistant will answer every message", settings.OpenClawURL),
		Fix:   locale.Say("As its user, run `kirohook uninstall`. If other machines use it, run `kirohook setup openclaw` there, which puts the group's mention rule back."),
	}}
	if in.machine().ID() == "" {
		return nil, left
	}
	return []plan.Change{{What: locale.Say("Give this machine's chat back to the gateway"), Apply: func(ctx context.Context) error {
		// A running bridge that still had the old settings would claim the chat again.
		reload, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		_ = api.Dial(in.Paths.Socket).Reload(reload)
		route := openclaw.New(openclaw.Options{URL: settings.OpenClawURL, Token: settings.HookToken, Machine: in.machine()})
		if err := route.Release(ctx); err != nil {
			in.Term.Warn(locale.Say("The gateway was not told, so it keeps that chat's messages until another machine pairs it, or the plugin is removed"), locale.Explain(err))
		}
		return nil
	}}}, left
}

// leftOnMachines names the other machines that lose their way to Telegram with the plugin.
func (in *Installer) leftOnMachines(g *localGateway) []Leftover {
	id := in.machine().ID()
	others := slices.DeleteFunc(openclaw.ReadClaims(g.folder).All, func(c openclaw.Claim) bool { return c.Vacant || c.Machine == id })
	if len(others) == 0 {
		return nil
	}
	return []Leftover{{
		Cause: locale.Say("KiroHook stays installed elsewhere, and gets no answers or tasks without the plugin: %s", describe(others)),
		Fix:   locale.Say("There, run `kirohook uninstall`, or `kirohook setup chat` for another route."),
	}}
}
