package setup

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"kirohook/bridge/openclaw"
)

const (
	claimsFile = ".openclaw/kirohook/claims.json"
	// installedGateway has all that set-up wants, for the chat -6.
	installedGateway = `{hooks: {enabled: true, token: 'T', internal: {enabled: true}}, messages: {inbound: {byChannel: {telegram: 0}}},
		plugins: {entries: {kirohook: {enabled: true, config: {chat: '-6', topics: false, lang: 'en'}}}},
		channels: {telegram: {groups: {'-5': {requireMention: false}, '-6': {requireMention: false}}}}}`
)

func TestSetupLeavesAnotherMachinesChatAsItIs(t *testing.T) {
	h := newHome(t)
	h.write(gatewayConfig, installedGateway)
	h.write(claimsFile, `{"format":1,"notes":{"basis":"{\"chat\":-6}"},"claims":[{"machine":"here","chat":-5},{"machine":"there","name":"mini","chat":-6}]}`)
	h.write(".local/state/kirohook/machine-id", "here")
	t.Setenv("KIRO_CHAT", "-5")
	lacks(t, h.must((*Setup).OpenClaw), "config patch")

	out := h.must(uninstall)
	has(t, out, `stays installed elsewhere`, `"mini" in chat -6`, "left on this side")
	lacks(t, out, "chat -5")
	if _, err := os.Stat(h.path(claimsFile)); err == nil {
		t.Error("the claims outlived the plugin")
	}
}

func TestUninstallGivesTheChatBackToAGatewayElsewhere(t *testing.T) {
	for status, told := range map[int]bool{http.StatusOK: true, http.StatusUnauthorized: false} {
		h := newHome(t)
		calls := make(chan string, 8)
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			calls <- fmt.Sprint(r.URL.Path, " ", string(body))
			w.Header().Set("Kirohook-Protocol", "1")
			w.WriteHeader(status)
			_, _ = io.WriteString(w, "{}")
		}))
		t.Cleanup(gateway.Close)
		t.Setenv("KIRO_OPENCLAW_URL", gateway.URL)
		h.must((*Setup).OpenClaw, "", "-5/42/SECRET")
		h.write(".local/state/kirohook/machine-id", "here")

		out := h.must(uninstall)
		has(t, out, "The gateway at "+gateway.URL+" keeps KiroHook's plugin", "As its user, run `kirohook uninstall`", "left on this side")
		if len(calls) != 1 || strings.Contains(out, "was not told") == told {
			t.Fatalf("after %d calls that got %d, it said:\n%s", len(calls), status, out)
		}
		has(t, <-calls, "/kirohook/release", `"machine":"here"`)
		if id := (openclaw.Machine{State: h.paths().State}).ID(); id != "here" {
			t.Errorf("the id, which belongs with the history, is now %q", id)
		}
	}
}
