package chat

import (
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
)

// Help lists what can be sent in the chat. Behind a gateway, it also gives the way to OpenClaw's assistant.
func Help(tx *change.Tx) string {
	if tx.Settings.TelegramToken != "" {
		return HTML(tx, words.Help)
	}
	return HTML(tx, words.Help) + "\n\n" + HTML(tx, words.HelpAssistant)
}
