package gateway

import (
	"context"
	"net/url"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
)

// isLocal reports whether an address is on this machine.
func isLocal(address string) bool {
	u, err := url.Parse(address)
	return err == nil && config.Loopback(u.Hostname())
}

// unencrypted reports whether traffic to an address leaves this machine as plain
// HTTP.
func unencrypted(address string) bool {
	return strings.HasPrefix(address, "http://") && !isLocal(address)
}

// AskTicket sets up OpenCode's side for a gateway under another user or on another
// machine. It asks for the gateway's address and for the ticket that was made
// there.
func (in *Installer) AskTicket(ctx context.Context) error {
	values := map[string]string{}
	address, err := in.Settings.Ask(ctx, "openclaw_url", locale.Say("The gateway's address?"), "["+in.Settings.Current.OpenClawURL+"]", false)
	if err != nil {
		return err
	} else if address != "" {
		values["openclaw_url"] = address
		in.Settings.Current.OpenClawURL = settings.Preview("openclaw_url", address).OpenClawURL
	}
	if unencrypted(in.Settings.Current.OpenClawURL) {
		in.Term.Warn(locale.Of(words.DoctorPlainHTTP.Text(in.Settings.Current.OpenClawURL)), locale.Of(words.DoctorPlainHTTPFix.Text()))
		if yes, err := in.Term.Confirm(ctx, locale.Say("Use it all the same?")); err != nil {
			return err
		} else if !yes {
			return plan.ErrDeclined
		}
	}
	in.showRemoteSteps()
	hint := locale.Say("(not shown)")
	if in.Settings.Paired() {
		hint = locale.Say("(Enter keeps the chat that is set)")
	}
	for !in.Term.Unattended {
		ticket, err := in.Term.Ask(ctx, locale.Say("Paste the ticket:"), hint, true)
		if err != nil {
			return err
		}
		if ticket == "" && in.Settings.Paired() || in.readTicket(ticket, values) {
			break
		}
		in.Term.Note(locale.Say("That is not a ticket, which looks like -1001234567890/1234567/TOKEN."))
	}
	if in.Term.Unattended && in.Settings.Current.HookToken == "" {
		in.Term.Note(locale.Say("Then run `kirohook setup openclaw` here, and paste it."))
	}
	former := in.Settings.Current.Chat
	if err := in.Settings.Save(ctx, values); err != nil || values["chat"] == "" {
		return err
	}
	if former.Chat < 0 && former != in.Settings.Current.Chat {
		in.Term.Note(locale.Say("If no other machine has chat %s, OpenClaw's assistant now answers every message there. To put its mention rule back, run `kirohook setup openclaw` as the gateway's user once this has finished.", config.ChatText(former)))
	}
	// A ticket is a pairing, so it takes the chat over from any other machine.
	if err := in.Paths.Prepare(); err != nil {
		return err
	}
	return in.machine().Paired(in.Settings.Current.Chat)
}

// readTicket parses CHAT/USER/TOKEN into values. The ticket carries the result of
// pairing from the gateway's side to OpenCode's, so that neither has to read the
// other's files.
func (in *Installer) readTicket(ticket string, values map[string]string) bool {
	parts := strings.SplitN(ticket, "/", 3)
	if len(parts) != 3 {
		return false
	}
	users := settings.Preview("allowed_users", parts[1]).AllowedUsers
	if settings.Preview("chat", parts[0]).Chat.Chat == 0 || len(users) != 1 || settings.Preview("hook_token", parts[2]).HookToken == "" {
		return false
	}
	values["chat"], values["allowed_users"], values["hook_token"] = parts[0], settings.WithUser(in.Settings.Current.AllowedUsers, users[0]), parts[2]
	return true
}
