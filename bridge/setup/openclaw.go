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
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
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

func (s *Setup) planPatch(g *gateway, newToken string, chat state.Address) ([]change, error) {
	wanted := openclaw.ConfigPatch(g.config, openclaw.Options{Token: newToken, Chat: chat, Topics: s.settings.Topics, Lang: s.settings.Lang})
	wanted, _ = merge(wanted, object{"hooks": object{"enabled": true}}).(object)
	members := differences(g.file, g.config, wanted)
	if len(members) == 0 {
		return nil, nil
	}
	if err := g.patchable(); err != nil {
		return nil, err
	}
	var details []string
	for _, m := range members {
		if path := strings.Join(m.Path, "."); string(m.Value) != "{}" || m.Path[len(m.Path)-1] == "*" {
			details = append(details, path+" = "+shown(path, string(m.Value)))
		}
	}
	if g.commented {
		details = append(details, "OpenClaw's writer drops the file's comments. A backup keeps them.")
	}
	return []change{{"Have `openclaw config patch` change " + s.short(g.file), details, func(ctx context.Context) error {
		for _, m := range members {
			s.record.OpenClaw = remember(s.record.OpenClaw, m)
		}
		if err := errors.Join(s.backUp(g.file), s.writeRecord()); err != nil {
			return err
		}
		s.note("OpenClaw takes about ten seconds…")
		err := g.patch(ctx, asPatch(members))
		if g.needsRestart {
			s.warn("A running gateway needs a restart to take this", restartGateway)
		}
		return err
	}}}, nil
}

// listenTo has this user's gateway pass on all that is said in a chat.
func (s *Setup) listenTo(ctx context.Context, chat state.Address) error {
	g := s.locateGateway()
	if s.settings.TelegramToken != "" || !ownHost(s.settings.OpenClawURL) || !exists(g.parcels()[0].folder) {
		return nil
	}
	if err := g.read(); err != nil {
		return err
	}
	changes, err := s.planPatch(&g, "", chat)
	if err != nil {
		return err
	}
	return s.carry(ctx, "", changes)
}
