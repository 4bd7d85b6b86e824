package setup

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
)

func TestAMissingBridgeIsBrokenOnlyUnderAService(t *testing.T) {
	h := newHome(t)
	h.program("opencode", "echo 1.19.5")
	h.program("systemctl", "")
	h.must((*Setup).OpenCode)
	has(t, h.must((*Setup).Doctor), "▲ bridge", "Nothing is broken. To start OpenCode and the bridge, run `kirohook up`")

	h.must(h.service())
	out, err := h.run((*Setup).Doctor)
	has(t, out+fmt.Sprint(err), "✕ bridge", "The service is installed", "broken or not installed: bridge")
}

func TestDoctorAsTheGatewaysUser(t *testing.T) {
	stopped := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer stopped.Close()
	h := newHome(t)
	t.Setenv("KIRO_OPENCLAW_URL", stopped.URL)
	h.write(gatewayConfig, `{hooks: {enabled: true, token: 'THEIRS', internal: {enabled: true}}, messages: {inbound: {byChannel: {telegram: 0}}},
		plugins: {entries: {kirohook: {enabled: true}}}}`)
	h.must((*Setup).OpenClaw)
	check(t, os.RemoveAll(h.path(".openclaw/hooks/kirohook")))
	out, err := h.run((*Setup).Doctor)
	has(t, out, "only the gateway's side")
	lacks(t, out, "tmux", "bridge ", "permissions", "allowed users")
	if got := fmt.Sprint(err); got != "broken or not installed: gateway, hook files" {
		t.Errorf("doctor gave %q, after:\n%s", got, out)
	}

	// With OpenCode on this account too, both sides are checked.
	h.must((*Setup).OpenCode)
	has(t, h.doctor(), "permissions", "allowed users", "hook files")
}
