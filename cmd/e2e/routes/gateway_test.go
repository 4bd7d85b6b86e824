package routes

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func dialGateway(t *testing.T, url, token string, chat state.Address) route {
	return openclaw.New(openclaw.Options{URL: url, Token: token, Chat: chat, Lang: "zh", Log: watchedLog(t)})
}

// fakeGateway answers as a gateway would. It is for states, such as starting up, in
// which a test cannot hold a real gateway.
func fakeGateway(t *testing.T, token string, answer http.HandlerFunc) route {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hooks/agent" {
			t.Error("the webhook was called")
		}
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	return dialGateway(t, server.URL, token, group)
}

func asPlugin(w http.ResponseWriter, protocol, body string) {
	w.Header().Set("Kirohook-Protocol", protocol)
	_, _ = io.WriteString(w, body)
}

const sent = `{"ok":true,"result":{"message_id":9}}`

func TestStartingGatewayNeverGetsTheWebhook(t *testing.T) {
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/readyz" {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		http.NotFound(w, r)
	})
	wantFailure(t, r, hello, state.LinkDown, "starting")
	equal(t, "the check", failedChecks(t, r), "gateway down")
}

func TestGatewayThatJustBecameReadyIsAskedAgain(t *testing.T) {
	var ready atomic.Bool
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/readyz":
			ready.Store(true)
		case ready.Load():
			asPlugin(w, "1", sent)
		default:
			http.NotFound(w, r)
		}
	})
	equal(t, "route", send(t, r, hello).Route, "openclaw")
}

func TestReloadingPluginIsWaitedFor(t *testing.T) {
	var gone atomic.Bool
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, r *http.Request) {
		if !gone.Swap(true) {
			asPlugin(w, "1", sent)
		} else if r.URL.Path != "/readyz" {
			http.NotFound(w, r)
		}
	})
	send(t, r, hello)
	wantFailure(t, r, hello, state.LinkDown, "starting")
}

func TestGatewayThatHasStoppedListeningIsNamed(t *testing.T) {
	var started atomic.Bool
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.URL.Path == "/readyz" && !started.Load():
			_, _ = io.WriteString(w, `{"ready":true,"failing":[],"suppressed":["telegram"]}`)
		case strings.Contains(string(body), `"wait":20000`):
			<-r.Context().Done()
		default:
			asPlugin(w, "1", `{"ok":true,"result":{}}`)
		}
	})
	in := listen(t, r)
	in.waitLink(state.Down, "stopped listening")
	equal(t, "the check names it", strings.Contains(failedChecks(t, r), "listening down"), true)
	started.Store(true)
	in.waitLink(state.Limited, "")
}

func TestEmptyHookTokenIsNamed(t *testing.T) {
	r := fakeGateway(t, "", func(http.ResponseWriter, *http.Request) {})
	wantFailure(t, r, hello, state.LinkDown, "KIRO_HOOK_TOKEN")
	listen(t, r).waitLink(state.Down, "KIRO_HOOK_TOKEN")
	equal(t, "the check", failedChecks(t, r), "hook token down")
}

func TestUnknownProtocolIsNamed(t *testing.T) {
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, _ *http.Request) { asPlugin(w, "2", sent) })
	wantFailure(t, r, hello, state.LinkDown, "kirohook setup openclaw")
}

func TestMalformedEntryIsSkippedAndConfirmed(t *testing.T) {
	r := fakeGateway(t, rig.HookToken, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		const poll = `{"entries":[%s{"key":"%s","kind":"message","text":"%[2]s"}]}`
		switch {
		case r.URL.Path != "/kirohook/poll":
			asPlugin(w, "1", `{"ok":true,"result":{}}`)
		case strings.Contains(string(body), `["bad","first"]`):
			asPlugin(w, "1", fmt.Sprintf(poll, "", "second"))
		case strings.Contains(string(body), "second"):
			<-r.Context().Done()
		default:
			asPlugin(w, "1", fmt.Sprintf(poll, `{"sent":"never","key":"bad","kind":"message","text":"RUN"},`, "first"))
		}
	})
	in := listen(t, r)
	equal(t, "text", in.next().Text, "first")
	equal(t, "after the confirmation", in.next().Text, "second")
}
