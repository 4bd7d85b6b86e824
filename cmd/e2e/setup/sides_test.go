//go:build e2e

package setup

import (
	"strings"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// doctorPassesOnBothSides runs doctor straight after set-up, with no bridge
// running: as the person, who has pasted a ticket, and as a user who has nothing
// but the gateway in the given folder.
func doctorPassesOnBothSides(person user, telegram *faketelegram.Server, gateway *rig.Gateway, folder string) {
	person.t.Helper()
	person.run("setup", "opencode", "--yes")
	person.says(person.run("doctor"), "▲ bridge", "✓ permissions", "✓ mention rule", "`kirohook up`")

	host := newUser(person.t, telegram)
	host.Setenv("PATH", host.searchPath(rig.OpenClawBinary(host.t)))
	host.Setenv("OPENCLAW_STATE_DIR", folder)
	host.Setenv("KIRO_OPENCLAW_URL", gateway.URL)
	host.run("setup", "openclaw", "--yes")
	out := host.run("doctor")
	if host.says(out, "✓ gateway", "✓ plugin", "✓ bot token", "only the gateway's side"); strings.Contains(out, "Fix:") {
		host.t.Errorf("doctor finds a fault on the gateway's side:\n%s", out)
	}
}
