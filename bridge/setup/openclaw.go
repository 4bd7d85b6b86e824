package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"slices"
	"time"

	"kirohook/bridge/config"
)

const restartGateway = "openclaw gateway restart"

// OpenClaw installs the plugin and the hook into this user's gateway. For
// anyone else's, it prints the command to run there.
func (s *Setup) OpenClaw(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.heading("OpenClaw")
	if s.settings.TelegramToken != "" {
		s.warn("A bot of your own is set, and wins over OpenClaw", "`kirohook setup chat` changes the route.")
	}
	if !s.gatewayIsHere(ctx) {
		return s.elsewhere(ctx)
	}
	g := s.locateGateway()
	if err := s.installGateway(ctx, &g); err != nil {
		return err
	}
	if !s.paired() {
		s.note("Next, `kirohook setup chat` pairs a chat.")
	}
	return nil
}

// gatewayIsHere tells this user's gateway from another's. The command alone
// proves nothing, since all users share it.
func (s *Setup) gatewayIsHere(ctx context.Context) bool {
	if !ownHost(s.settings.OpenClawURL) {
		return false
	}
	if exists(s.locateGateway().file) {
		return true
	}
	_, err := exec.LookPath("openclaw")
	return err == nil && !listening(ctx, s.settings.OpenClawURL)
}

func listening(ctx context.Context, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	conn, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme)))
	return err == nil && conn.Close() == nil
}

func (s *Setup) installGateway(ctx context.Context, g *gateway) error {
	if err := g.read(); err != nil {
		return err
	}
	// A token that the gateway has stays, since other callers may use it.
	token, set := g.token()
	newToken := ""
	if !set {
		newToken = cmp.Or(s.settings.HookToken, rand.Text())
	}
	if token = cmp.Or(token, newToken, s.settings.HookToken); token == "" {
		return errors.New("the gateway's hooks.token comes from a variable or a secret store: set KIRO_HOOK_TOKEN to its value and run this again")
	}
	values := map[string]string{"hook_token": token}
	if port, ok := lookUp(g.config, "gateway", "port").(float64); ok && s.settings.OpenClawURL == config.Defaults().OpenClawURL && s.variables["openclaw_url"] == "" {
		values["openclaw_url"] = fmt.Sprint("http://localhost:", int(port))
	}
	saving, err := s.planSettings(values)
	if err != nil {
		return err
	}
	patching, err := s.planPatch(g, newToken, s.settings.Chat)
	if err != nil {
		return err
	}
	// The files go first: OpenClaw refuses an entry for a plugin that it cannot find.
	files := s.planGatewayFiles(g)
	if err := s.carry(ctx, "Go ahead?", slices.Concat(saving, files, patching)); err != nil {
		return err
	}
	s.done("KiroHook's plugin and hook are installed in OpenClaw")
	if len(files) > 0 && !g.needsRestart && !s.opts.DryRun {
		s.note("If a running gateway does not take them by itself: " + restartGateway)
	}
	return nil
}
