package chat

import (
	"context"

	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/proxy"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
)

// askBotToken asks for the token of the person's own bot, and saves it only after
// Telegram has accepted it.
func (w *Wizard) askBotToken(ctx context.Context) error {
	hint := locale.Say("(not shown)")
	if w.Settings.Current.TelegramToken != "" {
		hint = locale.Say("(Enter keeps the one that is set)")
	}
	w.Term.Note(locale.Say("In Telegram, send /newbot to @BotFather. Use a bot that no other program reads."))
	for {
		token, err := w.Settings.Ask(ctx, "telegram_token", locale.Say("Paste the bot's token:"), hint, true)
		if err != nil {
			return err
		}
		if token != "" {
			w.Settings.Current.TelegramToken = settings.Preview("telegram_token", token).TelegramToken
		} else if w.Settings.Current.TelegramToken == "" {
			continue
		}
		if values, works := w.tryBot(ctx); works {
			return w.Settings.Save(ctx, values)
		}
		hint = locale.Say("(Enter tries the same again)")
	}
}

// tryBot returns the settings with which Telegram accepts the token. Where Telegram is
// blocked, a Mac's other programs reach it through the system's proxy, so that is tried second.
func (w *Wizard) tryBot(ctx context.Context) (values map[string]string, works bool) {
	unpaired := w.Settings.Current
	unpaired.Chat = state.Address{}
	values = map[string]string{"telegram_token": unpaired.TelegramToken}
	broken := health.Failures(health.Route(ctx, unpaired))
	if len(broken) == 0 {
		return values, true
	}
	address, found := proxy.Unused(ctx, unpaired)
	if unpaired.Proxy = address; address != "" && len(health.Failures(health.Route(ctx, unpaired))) == 0 {
		w.Term.Note(locale.Say("Telegram answers only through the system's proxy."))
		values["proxy"] = address
		return values, true
	} else if found {
		broken = append(broken, proxy.Link(address))
	}
	w.Term.Links(broken)
	return nil, false
}
