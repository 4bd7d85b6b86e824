//go:build e2e

package routes

import (
	"os"
	"testing"
)

// The script fakes OpenClaw's events, to reach orders of events that a real gateway gives only by chance.
func TestTheHubSortsMessagesAmongMachines(t *testing.T) {
	script, err := os.ReadFile("testdata/hub.mjs")
	if err != nil {
		t.Fatal(err)
	}
	withInbox(t, string(script))
}
