package setup

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAMacsSystemProxy(t *testing.T) {
	// Nothing listens at the Bot API's address, so only the proxy answers for it.
	gone := httptest.NewServer(nil)
	gone.Close()
	system := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"ok": true, "result": {"id": 1, "username": "a_bot"}}`)
	}))
	defer system.Close()
	h := newHome(t)
	h.program("scutil", fmt.Sprintf(`printf '<dictionary> {\n HTTPSEnable : 1\n HTTPSPort : %d\n HTTPSProxy : 127.0.0.1\n}\n'`, system.Listener.Addr().(*net.TCPAddr).Port))
	h.write(settingsFile, fmt.Sprintf("telegram_token = '1:SECRET'\ntelegram_api = %q\n", gone.URL))
	out, _ := h.run((*Setup).Doctor)
	has(t, out, "✕ bot token", "▲ proxy", fmt.Sprintf("proxy = %q", system.URL))

	out = h.must(func(s *Setup, ctx context.Context) error {
		s.run.DryRun = true // That ends it before the pairing.
		return s.Chat(ctx)
	}, "1", "")
	has(t, out, "only through the system's proxy", "proxy = "+system.URL)

	t.Setenv("KIRO_PROXY", system.URL)
	out, _ = h.run((*Setup).Doctor)
	has(t, out, "✓ bot token        @a_bot")
	lacks(t, out, "▲ proxy")
}
