//go:build e2e

package setup

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// This is one long test, because a gateway is slow to start. The gateway is
// already running when set-up begins, and has no plugin and no webhooks.
func TestGuidedSetupThroughOpenClaw(t *testing.T) {
	t.Parallel()
	telegram := faketelegram.Start(t)
	telegram.Patience(rig.Patience)
	u := newUser(t, telegram)
	gateway := rig.NewGateway(t, u.Home, telegram, fakemodel.Start(t).URL)
	gateway.Patch(`{"hooks": null}`)
	u.Setenv("KIRO_HOOK_TOKEN", "")
	u.Setenv("PATH", u.searchPath(rig.OpenCodeBinary(t, rig.OpenCode1), rig.OpenClawBinary(t)))
	stock := gatewayConfig(u)
	gateway.Start()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(gateway.Log())
		}
	})

	owner := telegram.Person(faketelegram.Owner, faketelegram.Group)
	setup := u.start("setup")
	setup.answer("Go ahead?", "")
	setup.answer("Make OpenCode ask", "")
	setup.answer("How should cards reach you?", "")
	setup.answer("Go ahead?", "")
	owner.Says(setup.copy(pairCommand))
	telegram.Next("is paired", "A test card comes next")
	setup.pressTestCard(telegram, owner)
	setup.WaitFor("KiroHook takes over this group")
	setup.answer("Let routine steps go ahead", "")
	setup.end()
	if out := u.run("setup", "--yes"); strings.Contains(out, " + ") {
		t.Errorf("a second run changed something:\n%s", out)
	}

	stop := u.serve()
	t.Log(u.run("doctor"))
	u.Setenv("KIRO_HOOK_TOKEN", "wrong")
	u.doctorNames("✕", "hook token")
	u.Setenv("KIRO_HOOK_TOKEN", "")
	u.Setenv("KIRO_CHAT", fmt.Sprint(faketelegram.OtherGroup))
	u.doctorNames("✕", "mention rule")
	u.Setenv("KIRO_CHAT", "")
	u.Setenv("KIRO_OPENCLAW_URL", fmt.Sprint("http://127.0.0.1:", rig.FreePort(t)))
	u.doctorNames("✕", "gateway")
	u.Setenv("KIRO_OPENCLAW_URL", gateway.URL)
	gateway.Patch(`{"messages": {"inbound": {"byChannel": {"telegram": 500}}}}`)
	u.awaitDoctor("▲ merging")
	u.doctorNames("▲", "merging")
	gateway.Patch(`{"messages": {"inbound": {"byChannel": {"telegram": 0}}}}`)
	u.awaitDoctor("✓ merging")
	stop()

	// Another account, which shares no file with the gateway's.
	other := newUser(t, telegram)
	other.Setenv("KIRO_OPENCLAW_URL", gateway.URL)
	owner = telegram.Person(faketelegram.Owner, faketelegram.OtherGroup)
	here := other.start("setup", "chat")
	here.answer("How should cards reach you?", "")
	here.answer("The gateway's address?", "")
	there := u.start(strings.Fields(here.copy(`setup openclaw --remote`))...)
	owner.Says(there.copy(pairCommand))
	telegram.Next("is paired", "paste the ticket")
	here.answer("Paste the ticket", there.copy(`-\d+/\d+/\S+`))
	t.Log(there.said())
	here.pressTestCard(telegram, owner)
	here.end()
	doctorPassesOnBothSides(other, telegram, gateway, u.Path(".openclaw"))

	// The first account keeps its chat, and the second cannot simply name it.
	u.awaitDoctor("✓ mention rule")
	other.Setenv("KIRO_CHAT", fmt.Sprint(faketelegram.Group))
	other.doctorNames("✕", "claim")
	other.Setenv("KIRO_CHAT", "")

	// When the second account leaves, its group gets its mention rule back.
	if out := other.run("uninstall", "--yes"); !strings.Contains(out, "keeps KiroHook's plugin") || strings.Contains(out, "was not told") {
		t.Errorf("uninstall did not say what is left, or did not reach the gateway:\n%s", out)
	}
	u.run("setup", "openclaw", "--yes")
	u.Setenv("KIRO_CHAT", fmt.Sprint(faketelegram.OtherGroup))
	u.awaitDoctor("✕ mention rule")
	u.Setenv("KIRO_CHAT", "")

	// A hook that was loaded stays so, until the gateway starts again. It is stopped and not
	// killed, because a kill in the middle of a reload leaves a lease that holds up the next start.
	gateway.Stop()
	gateway.Patch(`{"hooks": {"internal": {"entries": {"kirohook": {"enabled": false}}}}}`)
	gateway.Start()
	u.awaitDoctor("▲ hook +\\S.*\n +Fix: .*hooks enable kirohook")
	gateway.Patch(`{"hooks": {"internal": {"entries": {"kirohook": {"enabled": true}}}}}`)

	check(t, os.Remove(u.Path(".openclaw/extensions/kirohook/routes.js")))
	u.doctorNames("✕", "plugin( files)?")
	gateway.Kill()
	u.run("uninstall", "--yes")
	if now := gatewayConfig(u); !reflect.DeepEqual(now, stock) {
		t.Errorf("uninstall left\n%v\nin place of\n%v", now, stock)
	}
	for _, gone := range []string{".openclaw/extensions/kirohook", ".openclaw/hooks/kirohook", pluginFile, settingsFile} {
		if _, err := os.Stat(u.Path(gone)); err == nil {
			t.Errorf("uninstall left %s", gone)
		}
	}
}

// gatewayConfig leaves out what OpenClaw notes for itself on each write.
func gatewayConfig(u user) (config map[string]any) {
	check(u.t, json.Unmarshal([]byte(u.read(rig.GatewayConfig)), &config))
	delete(config, "meta")
	return config
}
