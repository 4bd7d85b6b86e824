package telegram

import (
	"context"
	"strings"

	"kirohook/bridge/internal/commands"
)

// setMenu fills the bot's command menu, in the chat's language. The commands
// work without it, so a failure is only logged.
func (r *Route) setMenu(ctx context.Context) {
	var menu []map[string]string
	for _, c := range commands.All() {
		menu = append(menu, map[string]string{"command": strings.TrimPrefix(c.Tap(), "/"), "description": c.Does.In(r.options.Lang)})
	}
	if err := r.bot.ask(ctx, "setMyCommands", map[string]any{"commands": menu}, new(bool)); err != nil && ctx.Err() == nil {
		r.options.Log.Info("the bot's command menu was not set", "error", err)
	}
}
