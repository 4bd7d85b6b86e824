package gateway

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
)

func (in *Installer) machine() openclaw.Machine { return openclaw.Machine{State: in.Paths.State} }

// Rival says why this machine cannot have the chat that is set. It is empty unless another machine has that chat.
func (in *Installer) Rival(ctx context.Context) string {
	if in.Settings.Current.TelegramToken != "" {
		return ""
	}
	for _, link := range health.Failures(health.Route(ctx, in.Settings.Current)) {
		if link.Name == openclaw.ClaimLink {
			return locale.Link(link).Cause
		}
	}
	return ""
}

// explainTakeover says what a pairing does to a chat in which OpenClaw's assistant used to answer.
func (in *Installer) explainTakeover(chat state.Address) {
	place := locale.Say("this group")
	if chat.Chat > 0 {
		place = locale.Say("this private chat")
	} else if chat.Topic != 0 && !in.Settings.Current.Topics {
		place = locale.Say("this topic")
	}
	in.Term.Note(locale.Say("KiroHook takes over %s: what you write there goes to OpenCode, and not to OpenClaw's assistant.", place))
	in.Term.Note(locale.Say("To reach the assistant, start with /claw. OpenClaw's own commands, such as /status, still work."))
}

// configuredChat is the chat that the plugin's entry in the gateway's config names.
func (g *localGateway) configuredChat() state.Address {
	entry := mergepatch.LookUp(g.config, "plugins", "entries", "kirohook", "config", "chat")
	if number, ok := entry.(float64); ok {
		return state.Address{Chat: int64(number)}
	}
	text, _ := entry.(string)
	return settings.Preview("chat", text).Chat
}

// otherClaims lists the chats that the gateway must go on serving while this run sets it up for one, or for none.
func (in *Installer) otherClaims(g *localGateway, claims openclaw.Claims, chat state.Address) []openclaw.Claim {
	others, own, id := slices.Clone(claims.All), in.Settings.Current, in.machine().ID()
	switch configured := g.configuredChat(); {
	case chat.Chat == 0 && configured.Chat != claims.Configured:
		// The plugin has not seen the config's chat yet, so it has no claim for it.
		return append(others, openclaw.Claim{Address: configured}, openclaw.Claim{Address: state.Address{Chat: configured.Chat}})
	case chat.Chat == 0:
		return others
	case chat == own.Chat:
		// This machine may be moving from the chat that it has claimed, or from one that it never came for.
		return slices.DeleteFunc(others, func(c openclaw.Claim) bool { return c.Machine == id || c.Vacant })
	}
	// This run pairs for a machine elsewhere, and the gateway's user may have a chat too.
	if own.Topics {
		own.Chat.Topic = 0
	}
	return append(others, openclaw.Claim{Address: own.Chat, Account: claims.AccountOf(own.Chat.Chat)})
}

// describe names the machines that have claims, with their chats.
func describe(claims []openclaw.Claim) string {
	var names []string
	for _, c := range claims {
		name := locale.Say("an older KiroHook")
		if c.Name != "" {
			name = fmt.Sprintf("%q", c.Name)
		}
		names = append(names, locale.Say("%s in chat %s", name, config.ChatText(c.Address)))
	}
	return strings.Join(names, ", ")
}
