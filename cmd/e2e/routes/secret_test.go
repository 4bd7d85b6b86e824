package routes

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestBadSettingsLeakNothing(t *testing.T) {
	t.Parallel()
	portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/login?from="+r.URL.Path, http.StatusFound)
	}))
	defer portal.Close()
	for words, options := range map[string]telegram.Options{
		"other than Telegram": {Token: faketelegram.Token, API: portal.URL},
		"part of a URL":       {Token: faketelegram.Token + "\n", API: portal.URL},
		"is not a URL":        {Token: faketelegram.Token, API: portal.URL, Proxy: "http://me:" + faketelegram.Token + "@[bad"},
	} {
		wantFailure(t, telegram.New(options), state.Message{To: group, HTML: "hello"}, state.LinkDown, words)
	}
}

// Go's HTTP client quotes a Location that it cannot parse, and a route cuts a long error short.
func TestAnErrorThatQuotesTheCallLeaksNothing(t *testing.T) {
	t.Parallel()
	for padding := 0; padding < 200; padding += 10 {
		portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/%zz"+strings.Repeat("x", padding)+r.URL.Path+r.Header.Get("Authorization"))
			w.WriteHeader(http.StatusFound)
		}))
		wantFailure(t, dialBot(t, portal.URL, faketelegram.Token, group), hello, state.LinkDown, "cannot be reached")
		wantFailure(t, dialGateway(t, portal.URL, rig.HookToken, group), hello, state.LinkDown, "cannot be reached")
		portal.Close()
	}
}

func noSecret(t *testing.T, value any) {
	t.Helper()
	_, secret, _ := strings.Cut(faketelegram.Token, ":")
	// Look for the start of each token, because a text that was cut short may hold only that.
	if text := fmt.Sprintf("%v %#v", value, value); strings.Contains(text, secret[:12]) || strings.Contains(text, rig.HookToken[:12]) {
		t.Errorf("a token leaked in %s", text)
	}
}

type secretWatch struct{ t *testing.T }

func (w secretWatch) Write(line []byte) (int, error) {
	noSecret(w.t, string(line))
	return len(line), nil
}

// watchedLog fails the test if a token is logged.
func watchedLog(t *testing.T) *slog.Logger {
	return slog.New(slog.NewTextHandler(secretWatch{t}, &slog.HandlerOptions{Level: slog.LevelDebug}))
}
