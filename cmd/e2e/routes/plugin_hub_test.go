//go:build e2e

package routes

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
)

// The script fakes OpenClaw's events, to reach orders of events that a real gateway gives only by chance.
func TestTheHubSortsMessagesAmongMachines(t *testing.T) {
	script, err := os.ReadFile("testdata/hub.mjs")
	if err != nil {
		t.Fatal(err)
	}
	withInbox(t, string(script))
}

func TestSetUpReadsClaimsOfFormat1(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Dir(openclaw.ClaimsFile(folder)), os.DirFS("testdata/claims1")); err != nil {
		t.Fatal(err)
	}
	const group = -1001000000001
	want := openclaw.Claims{
		All: []openclaw.Claim{
			{Address: state.Address{Chat: group}, Machine: "laptop", Name: "laptop", Account: "default"},
			{Address: state.Address{Chat: -3, Topic: 7}, Machine: "mini", Name: "mini", Account: "default"},
		},
		Invited: []openclaw.Claim{{Address: state.Address{Chat: 1001}, Account: "other"}}, Configured: group,
	}
	if got := openclaw.ReadClaims(folder); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
