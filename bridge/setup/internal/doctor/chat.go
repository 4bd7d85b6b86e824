package doctor

import (
	"context"
	"fmt"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/proxy"
	"kirohook/bridge/state"
)

// checkChat tests the route to Telegram. If that finds no fault, it adds those
// that the running bridge reports, because some show only while polling, such as a
// second reader of the bot.
func (d *Doctor) checkChat(ctx context.Context, live []state.Link) (links []state.Link) {
	pair := words.DoctorRunSetupChat.Text()
	switch {
	case !d.Settings.HasRoute() && d.Settings.Current.Chat.Chat == 0:
		return []state.Link{health.Limited("chat", words.DoctorDashboardOnly.Text(), pair)}
	case !d.Settings.HasRoute():
		return []state.Link{health.Down("token", words.DoctorNoToken.Text(), pair)}
	}
	links = health.Route(ctx, d.Settings.Current)
	health.Describe(links, "chat", config.ChatText(d.Settings.Current.Chat))
	if d.Settings.Current.TelegramToken == "" {
		links = append(links, d.Gateway.Check(links)...)
	} else if address, found := proxy.Unused(ctx, d.Settings.Current); found {
		links = append(links, proxy.Link(address))
	}
	if len(health.Failures(links)) == 0 {
		links = append(links, health.Failures(live)...)
	}
	if d.Settings.Current.Chat.Chat == 0 {
		links = append(links, health.Down("chat", words.DoctorNoChat.Text(), pair))
	}
	if len(d.Settings.Current.AllowedUsers) == 0 {
		return append(links, health.Down("allowed users", words.DoctorNobodyAllowed.Text(), pair))
	}
	return append(links, health.Up("allowed users", words.Verbatim(fmt.Sprint(d.Settings.Current.AllowedUsers))))
}
