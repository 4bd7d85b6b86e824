// Package route chooses the way to Telegram that the settings call for.
package route

import (
	"context"
	"log/slog"

	"kirohook/bridge"
	"kirohook/bridge/config"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

// Route is a chat that can also test its links, sending and consuming nothing.
type Route interface {
	bridge.Chat
	Check(ctx context.Context) []state.Link
}

// For returns a bot of one's own if there is a token for one, and else the gateway.
// It names no machine to a gateway.
func For(s config.Settings, log *slog.Logger) Route { return ForMachine(s, "", log) }

// ForMachine is For as the machine that has a state folder, which a gateway tells from its other machines.
func ForMachine(s config.Settings, stateFolder string, log *slog.Logger) Route {
	if s.TelegramToken != "" {
		return telegram.New(telegram.Options{Token: s.TelegramToken, API: s.TelegramAPI, Proxy: s.Proxy, Chat: s.Chat, Log: log, Lang: s.Lang})
	}
	return openclaw.New(openclaw.Options{
		URL: s.OpenClawURL, Token: s.HookToken, Chat: s.Chat, Topics: s.Topics, Lang: s.Lang, Log: log, Machine: openclaw.Machine{State: stateFolder},
	})
}
