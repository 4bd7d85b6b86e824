package setup

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"kirohook/bridge/config"
)

const remoteCommand = "kirohook setup openclaw --remote"

// ownHost reports whether an address is on this machine.
func ownHost(address string) bool {
	u, err := url.Parse(address)
	return err == nil && config.Loopback(u.Hostname())
}

func inClear(address string) bool { return strings.HasPrefix(address, "http://") && !ownHost(address) }

const (
	clearCause = "The hook token and every command go over plain HTTP to "
	clearFix   = "Use an https:// address, a VPN, or a tunnel: ssh -L 18789:localhost:18789 HOST"
)

// elsewhere is OpenCode's side of a gateway under another user or on another machine.
func (s *Setup) elsewhere(ctx context.Context) error {
	values := map[string]string{}
	address, err := s.askValue(ctx, "openclaw_url", "The gateway's address?", "["+s.settings.OpenClawURL+"]", false)
	if err != nil {
		return err
	} else if address != "" {
		values["openclaw_url"] = address
		s.settings.OpenClawURL = preview("openclaw_url", address).OpenClawURL
	}
	if inClear(s.settings.OpenClawURL) {
		s.warn(clearCause+s.settings.OpenClawURL, clearFix)
		if yes, err := s.confirm(ctx, "Use it all the same?"); err != nil {
			return err
		} else if !yes {
			return errDeclined
		}
	}
	s.item("→", "The gateway is not this user's. Run this as its user, on its machine:")
	s.command(remoteCommand)
	s.note("It needs a copy of " + s.short(s.binary) + ". It installs, pairs, and prints a ticket.")
	hint := "(not shown)"
	if s.paired() {
		hint = "(Enter keeps the chat that is set)"
	}
	for !s.unasked {
		ticket, err := s.ask(ctx, "Paste the ticket:", hint, true)
		if err != nil {
			return err
		}
		if ticket == "" && s.paired() || s.readTicket(ticket, values) {
			break
		}
		s.note("That is not a ticket, which looks like -1001234567890/1234567/TOKEN.")
	}
	if s.unasked && s.settings.HookToken == "" {
		s.note("Then run `kirohook setup openclaw` here, and paste it.")
	}
	return s.save(ctx, values)
}

// readTicket takes CHAT/USER/TOKEN, which carries what the gateway's side learnt
// back to OpenCode's side, so that neither reads the other's files.
func (s *Setup) readTicket(ticket string, values map[string]string) bool {
	parts := strings.SplitN(ticket, "/", 3)
	if len(parts) != 3 {
		return false
	}
	users := preview("allowed_users", parts[1]).AllowedUsers
	if preview("chat", parts[0]).Chat.Chat == 0 || len(users) != 1 || preview("hook_token", parts[2]).HookToken == "" {
		return false
	}
	values["chat"], values["allowed_users"], values["hook_token"] = parts[0], withUser(s.settings.AllowedUsers, users[0]), parts[2]
	return true
}

// Remote is the gateway's side, for an OpenCode under another user or on
// another machine. It installs, pairs, and prints the ticket to paste there.
func (s *Setup) Remote(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.heading("OpenClaw, for a KiroHook elsewhere")
	g := s.locateGateway()
	if !exists(g.file) {
		return fmt.Errorf("there is no %s: run this as the user that runs the gateway", g.file)
	}
	if err := s.installGateway(ctx, &g); err != nil || s.opts.DryRun {
		return err
	}
	// Pairing needs a bridge, whose history would be of no use on this side.
	scratch, err := os.MkdirTemp("/tmp", "kirohook-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	paths := config.Paths{File: s.opts.Paths.File, State: scratch, Socket: filepath.Join(scratch, "api"), Tunnel: filepath.Join(scratch, "tunnel")}
	client, stop, err := s.opts.Host(ctx, paths)
	if err != nil {
		return err
	}
	paired, err := s.pair(ctx, client)
	if stop(); err != nil {
		return err
	}
	err = s.listenTo(ctx, paired.From)
	s.item("→", "Paste this ticket into `kirohook setup` on OpenCode's side. It holds the hook token, so keep it out of the chat:")
	s.command(fmt.Sprintf("%s/%d/%s", config.ChatText(paired.From), paired.User, s.settings.HookToken))
	return errors.Join(err, ctx.Err())
}
