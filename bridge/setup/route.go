package setup

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/route"
	"kirohook/bridge/state"
)

// checkTime is how long a link may take to answer before it counts as down.
const checkTime = 15 * time.Second

// checkRoute tests the route that the bridge would choose.
func checkRoute(ctx context.Context, settings config.Settings) []state.Link {
	ctx, cancel := context.WithTimeout(ctx, checkTime)
	defer cancel()
	links := route.For(settings, slog.New(slog.DiscardHandler)).Check(ctx)
	for i, link := range links {
		// The bridge gets by without these, but set-up is not finished.
		if link.Health == state.Limited && (link.Name == "plugin" || link.Name == "mention rule") {
			links[i].Health = state.Down
		}
		if link.Name == "gateway" && link.Cause == "" {
			links[i].Cause = settings.OpenClawURL
		}
	}
	return links
}

// checkChat also takes the running bridge's word, which knows of faults that
// only polling shows, such as a second reader of the bot.
func (s *Setup) checkChat(ctx context.Context, live []state.Link) (links []state.Link) {
	const pair = "Run `kirohook setup chat`."
	switch {
	case !s.hasRoute() && s.settings.Chat.Chat == 0:
		return []state.Link{limited("chat", "No chat is set, so requests show only in the dashboard", pair)}
	case !s.hasRoute():
		return []state.Link{down("token", "A chat is set, but neither KIRO_TELEGRAM_TOKEN nor KIRO_HOOK_TOKEN", pair)}
	}
	links = checkRoute(ctx, s.settings)
	for i, link := range links {
		if link.Name == "chat" && link.Cause == "" {
			links[i].Cause = config.ChatText(s.settings.Chat)
		}
	}
	if s.settings.TelegramToken == "" {
		links = append(links, s.checkGatewayFiles(links)...)
		if inClear(s.settings.OpenClawURL) {
			links = append(links, limited("gateway", clearCause+s.settings.OpenClawURL, clearFix))
		}
	}
	if len(failures(links)) == 0 {
		links = append(links, failures(live)...)
	}
	if s.settings.Chat.Chat == 0 {
		links = append(links, down("chat", "No chat is set", pair))
	}
	if len(s.settings.AllowedUsers) == 0 {
		return append(links, down("allowed users", "Nobody is allowed, so nobody in the chat can answer or send a task", pair))
	}
	return append(links, up("allowed users", fmt.Sprint(s.settings.AllowedUsers)))
}

// checkGatewayFiles finds what a gateway will miss at its next start.
func (s *Setup) checkGatewayFiles(known []state.Link) (links []state.Link) {
	g := s.locateGateway()
	if !ownHost(s.settings.OpenClawURL) || !exists(g.file) || g.read() != nil {
		return nil
	}
	if token, _ := g.token(); token != s.settings.HookToken {
		return nil // The gateway in use is not this one.
	}
	for _, p := range g.parcels() {
		told := slices.ContainsFunc(known, func(link state.Link) bool { return link.Name == p.name && link.Health != state.Up })
		if !told && !p.current() {
			links = append(links, down(p.name+" files", s.short(p.folder)+" is missing, or from another version", "Run `kirohook setup openclaw`, and restart the gateway."))
		}
	}
	return links
}
