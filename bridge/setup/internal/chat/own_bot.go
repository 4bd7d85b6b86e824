package chat

import (
	"context"

	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
)

// askBotToken asks for the token of the person's own bot, and saves it only after
// Telegram has accepted it.
func (w *Wizard) askBotToken(ctx context.Context) error {
	hint := "(not shown)"
	if w.Settings.Current.TelegramToken != "" {
		hint = "(Enter keeps the one that is set)"
	}
	w.Term.Note("In Telegram, send /newbot to @BotFather. Use a bot that no other program reads.")
	for {
		token, err := w.Settings.Ask(ctx, "telegram_token", "Paste the bot's token:", hint, true)
		if err != nil {
			return err
		}
		if token != "" {
			w.Settings.Current.TelegramToken = settings.Preview("telegram_token", token).TelegramToken
		} else if w.Settings.Current.TelegramToken == "" {
			continue
		}
		unpaired := w.Settings.Current
		unpaired.Chat = state.Address{}
		broken := health.Failures(health.Route(ctx, unpaired))
		if len(broken) == 0 {
			return w.Settings.Save(ctx, map[string]string{"telegram_token": w.Settings.Current.TelegramToken})
		}
		w.Term.Links(broken)
		hint = "(Enter tries the same again)"
	}
}
