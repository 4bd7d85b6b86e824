// Package chat leads the person from choosing a route to Telegram, through
// OpenClaw or a bot of their own, to a paired chat.
package chat

import (
	"context"
	"errors"
	"slices"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/gateway"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/pairing"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
)

// A Wizard asks the questions that set up a chat.
type Wizard struct {
	*plan.Run
	Settings *settings.Editor
	Gateway  *gateway.Installer
	Pairer   *pairing.Pairer
	// Host attaches to the running bridge, or runs one until stop is called.
	Host func(ctx context.Context, paths config.Paths) (client *api.Client, stop func(), err error)
}

// SetUp chooses a route, pairs a chat and its user, and sends a test card.
func (w *Wizard) SetUp(ctx context.Context) error {
	w.Term.Heading("Telegram")
	keep := w.Settings.Paired()
	if keep && !w.Term.Unattended {
		if rival := w.Gateway.Rival(ctx); rival != "" {
			w.Term.Warn(rival, locale.Say("Pair another chat or topic, or the same one to take it over."))
			keep = false
		}
	}
	if keep && !w.Term.Unattended {
		var err error
		if keep, err = w.Term.Confirm(ctx, locale.Say("Keep chat %s?", config.ChatText(w.Settings.Current.Chat))); err != nil {
			return err
		}
	}
	needsPairing := !keep
	switch {
	case w.Term.Unattended && !w.Settings.HasRoute():
		return errors.New("no route to Telegram is set: set KIRO_TELEGRAM_TOKEN, or run `kirohook setup openclaw --yes` first")
	case w.Term.Unattended || keep:
		if err := w.Settings.Save(ctx, nil); err != nil {
			return err
		}
	default:
		var err error
		if needsPairing, err = w.chooseRoute(ctx); err != nil {
			return err
		}
	}
	if w.DryRun {
		w.Term.Note(locale.Say("A real run pairs a chat if none is set, and sends a test card."))
		return nil
	}
	if w.Term.Unattended && !needsPairing {
		err := w.Gateway.ListenTo(ctx, w.Settings.Current.Chat)
		w.Term.Links(health.Route(ctx, w.Settings.Current))
		return err
	}
	return w.connect(ctx, needsPairing)
}

// chooseRoute offers the routes that fit this machine, the likeliest first.
func (w *Wizard) chooseRoute(ctx context.Context) (needsPairing bool, err error) {
	here, bot, away, none := locale.Say("Through OpenClaw, which is on this account"), locale.Say("Through a bot of your own"),
		locale.Say("Through OpenClaw under another user or on another machine"), locale.Say("Not now: answer at the keyboard only")
	routes := []string{bot, away, none}
	switch {
	case w.Gateway.IsHere(ctx) && w.Settings.Current.TelegramToken == "":
		routes = slices.Insert(routes, 0, here)
	case w.Gateway.IsHere(ctx):
		routes = slices.Insert(routes, 1, here)
	case w.Settings.Current.TelegramToken == "" && (w.Settings.Current.HookToken != "" || gateway.Listening(ctx, w.Settings.Current.OpenClawURL)):
		routes = []string{away, bot, none}
	}
	chosen, err := w.Term.Choose(ctx, locale.Say("How should cards reach you?"), routes)
	if err != nil {
		return false, err
	}
	switch routes[chosen] {
	case none:
		return false, plan.ErrDeclined
	case bot:
		return true, w.askBotToken(ctx)
	case here:
		needsPairing, err = true, w.Gateway.InstallHere(ctx)
	case away:
		err = w.Gateway.AskTicket(ctx)
	}
	if err == nil && w.Settings.Current.TelegramToken != "" { // A bot's token would take precedence over OpenClaw.
		err = w.Settings.Save(ctx, map[string]string{"telegram_token": ""})
	}
	return needsPairing, err
}

// connect pairs a chat if that is needed, waits for the route to work, and sends a
// test card.
func (w *Wizard) connect(ctx context.Context, needsPairing bool) error {
	client, stop, err := w.Host(ctx, w.Paths)
	if err != nil {
		return err
	}
	defer stop()
	if needsPairing {
		paired, err := w.Pairer.Pair(ctx, client)
		if err != nil {
			return err
		}
		values := map[string]string{"chat": config.ChatText(paired.From), "allowed_users": settings.WithUser(w.Settings.Current.AllowedUsers, paired.User)}
		if err := w.Settings.Save(ctx, values); err != nil {
			return err
		}
		w.Pairer.Confirm(ctx, paired, words.Paired)
	}
	if err := w.Gateway.ListenTo(ctx, w.Settings.Current.Chat); err != nil {
		return err
	}
	if err := client.Reload(ctx); err != nil {
		return err
	}
	links, err := w.Pairer.AwaitRoute(ctx, w.Settings.Current)
	if err != nil {
		return err
	}
	for _, link := range links {
		if link.Health == state.Limited {
			w.Term.Warn(locale.Link(link).Cause, locale.Link(link).Fix)
		}
	}
	return w.Pairer.SendTestCard(ctx, client)
}
