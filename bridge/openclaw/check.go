package openclaw

import (
	"context"
	"errors"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

// ClaimLink names the link that is down while another machine has the chat.
const ClaimLink = "claim"

// standing is what the plugin says of itself and of the gateway's config for our chat.
type standing struct {
	Build                                             string
	Hook, Foreign, Unlisted, Mention, Merging, Hidden bool
	// An older plugin leaves these out.
	Buttonless bool
	Taken      *rival
	Label      string
	// deaf comes from the gateway itself.
	deaf bool
}

func up(name string) state.Link { return state.Link{Name: name, Health: state.Up} }

// link is up, unless bad.
func link(name string, bad bool, health state.Health, cause, fix state.Text) state.Link {
	if !bad {
		return up(name)
	}
	return words.Link(name, health, cause, fix)
}

// links lists what the gateway's side does to the route, the gravest first.
func (r *Route) links(s standing) []state.Link {
	var links []state.Link
	chat := r.bot.Chat()
	if s.Taken != nil {
		links = append(links, telegram.Down(ClaimLink, r.taken(*s.Taken)))
	}
	if s.Foreign || s.Unlisted {
		links = append(links, telegram.Down("chat", foreignChat(chat)))
	}
	if s.deaf {
		links = append(links, link("listening", true, state.Down, words.GatewayDeaf.Text(), words.GatewayDeafFix.Text()))
	}
	if chat < 0 {
		links = append(links, link("mention rule", s.Mention, state.Limited, words.GatewayWantsMention.Text(), words.GatewaySetupFix.Text()))
	}
	if s.Buttonless {
		links = append(links, link("buttons", true, state.Limited, words.GatewayDropsPresses.Text(), words.GatewayDropsPressesFix.Text()))
	}
	if s.Hidden {
		links = append(links, link("forwards", true, state.Limited, words.GatewayHidesForwards.Text(), words.GatewayHidesForwardsFix.Text()))
	}
	return append(links, link("plugin", s.Build != build(), state.Limited, words.GatewayOtherPlugin.Text(), words.GatewayRestartFix.Text()))
}

// Check tests each link, and stops where a broken one hides the rest. It sends
// and consumes nothing, and does not count as a bridge's poll.
func (r *Route) Check(ctx context.Context) []state.Link {
	ctx, cancel := context.WithTimeout(ctx, 2*telegram.Grace)
	defer cancel()
	ready, err := r.readiness(ctx)
	if err != nil {
		return []state.Link{telegram.Down("gateway", err)}
	}
	s := standing{deaf: isDeaf(ready)}
	err = r.ask(ctx, "status", r.checker(), &s)
	stock := errors.Is(err, errNoPlugin)
	if stock {
		err = r.probeWebhook(ctx)
	}
	switch {
	case blamesToken(err):
		return []state.Link{up("gateway"), telegram.Down("hook token", err)}
	case stock:
		webhook := webhookLink(err)
		webhook.Name = "plugin"
		return []state.Link{up("gateway"), webhook}
	case err != nil:
		return []state.Link{telegram.Down("gateway", err)}
	}
	links := slices.Concat([]state.Link{up("gateway"), up("hook token")}, r.links(s), []state.Link{
		link("hook", !s.Hook, state.Limited, words.GatewayNoHook.Text(), words.GatewayNoHookFix.Text()),
		link("merging", s.Merging, state.Limited, words.GatewayMerges.Text(), words.GatewaySetupFix.Text()),
	})
	if s.Foreign || s.Unlisted {
		return links
	}
	return append(links, r.bot.Check(ctx)...)
}
