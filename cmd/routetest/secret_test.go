package routetest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/rig"
)

func TestBadSettingsLeakNothing(t *testing.T) {
	t.Parallel()
	portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/login?from="+r.URL.Path, http.StatusFound)
	}))
	defer portal.Close()
	for words, options := range map[string]telegram.Options{
		"other than Telegram": {Token: botapi.Token, API: portal.URL},
		"part of a URL":       {Token: botapi.Token + "\n", API: portal.URL},
		"is not a URL":        {Token: botapi.Token, API: portal.URL, Proxy: "http://me:" + botapi.Token + "@[bad"},
	} {
		fails(t, telegram.New(options), state.Message{To: group, HTML: "hello"}, state.LinkDown, words)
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
		fails(t, telegram.New(telegram.Options{Token: botapi.Token, API: portal.URL}), hello, state.LinkDown, "cannot be reached")
		fails(t, openclaw.New(openclaw.Options{Token: rig.HookToken, URL: portal.URL}), hello, state.LinkDown, "cannot be reached")
		portal.Close()
	}
}
