package setup

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

const (
	gatewayConfig = ".openclaw/openclaw.json"
	remoteCommand = "kirohook setup openclaw --remote"
)

func TestGatewaysOwnTokenAndPortAreTaken(t *testing.T) {
	h := newHome(t)
	h.write(gatewayConfig, "\ufeff// mine\r\n{gateway: {port: 1,}, hooks: {$include: './hooks.json5'}, messages: {inbound: {byChannel: {telegram: 0}}},\r\n"+
		"plugins: {entries: {kirohook: {enabled: true}}}} // end")
	h.write(".openclaw/hooks.json5", "{enabled: true, token: 'THEIRS', internal: {enabled: true}}")
	t.Setenv("KIRO_HOOK_TOKEN", "STALE")
	out := h.must((*Setup).OpenClaw)
	has(t, out, "KIRO_HOOK_TOKEN is set here")
	lacks(t, out, "THEIRS", "STALE", "config patch")
	has(t, h.read(".config/kirohook/config.toml"), "hook_token = 'THEIRS'", "http://localhost:1'")
	has(t, h.read(".openclaw/hooks/kirohook/HOOK.md")+h.read(".openclaw/extensions/kirohook/index.js"), "kirohook")
}

func TestGatewayThatCannotBeChangedIsLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n a: 1\n b: 2}": "line 3", "{}": "openclaw is not on PATH", "{hooks: {token: '${UNSET_HERE}'}}": "set KIRO_HOOK_TOKEN",
		"{hooks: {token: 'hook-${UNSET_HERE}'}}": "set KIRO_HOOK_TOKEN", "{$include: 'openclaw.json'}": "includes itself",
		"{limit: Infinity}": "such as Infinity or NaN",
	} {
		h := newHome(t)
		h.write(gatewayConfig, text)
		before := h.files()
		_, err := h.run((*Setup).OpenClaw)
		has(t, fmt.Sprint(err), cause)
		h.unchanged(cause, before)
	}
}

func TestGatewayElsewhere(t *testing.T) {
	h := newHome(t)
	// Nothing is sent to this address: the ticket is only saved.
	t.Setenv("KIRO_OPENCLAW_URL", "https://gateway.invalid")
	has(t, h.must((*Setup).OpenClaw), " GATEWAY_USER@gateway.invalid:kirohook\n", "ssh GATEWAY_USER@gateway.invalid\n", "./"+remoteCommand)
	out := h.must((*Setup).OpenClaw, "ftp://x", "gateway.invalid:18789", "y", "SECRET", " -5:topic:7/42/SECRET/more ")
	has(t, out, "That must be an address", "plain HTTP to http://gateway.invalid:18789", remoteCommand, "not a ticket")
	lacks(t, out, "SECRET")
	got, err := config.Load(h.paths())
	check(t, err)
	if got.HookToken != "SECRET/more" || got.Chat != (state.Address{Chat: -5, Topic: 7}) || fmt.Sprint(got.AllowedUsers) != "[42]" ||
		!strings.HasSuffix(got.OpenClawURL, ":18789") {
		t.Errorf("saved %+v", got)
	}
}

func TestGatewayUnderAnotherUserOfAMac(t *testing.T) {
	h := newHome(t)
	h.system = "darwin"
	out := h.must(func(s *Setup, ctx context.Context) error {
		s.run.Binary = "/Users/林/my bin/kirohook"
		return s.OpenClaw(ctx)
	})
	has(t, out, "install -m 755 '/Users/林/my bin/kirohook' /Users/Shared/kirohook\n", "sudo -iu GATEWAY_USER\n", "/Users/Shared/"+remoteCommand)
}
