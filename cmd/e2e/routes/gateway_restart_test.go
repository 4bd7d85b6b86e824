//go:build e2e

package routes

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// TestGatewayThroughInstallKillReloadAndStop is one long test, because a gateway is slow to start.
func TestGatewayThroughInstallKillReloadAndStop(t *testing.T) {
	rig.StopShared()
	tg, m := faketelegram.Start(t), fakemodel.Start(t)
	tg.Patience(rig.Patience)
	g := rig.NewGateway(t, rig.NewHome(t), tg, m.URL)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	defer func() {
		if t.Failed() {
			t.Logf("Telegram:\n%s\ngateway:\n%s", tg.Transcript(), g.Log())
		}
	}()

	g.Start()
	t.Run("with no plugin", func(t *testing.T) { stockGateway(t, g, m) })
	g.Kill()

	// From here on the token is in a file, and Telegram is behind a proxy.
	g.Install(group)
	g.Home.Write("bot-token", faketelegram.Token+"\n")
	g.Patch(`{"channels": {"telegram": {"botToken": null, "tokenFile": "` + g.Home.Path("bot-token") + `", "proxy": "` + startProxy(t, tg) + `"}}}`)
	g.Home.Write(".openclaw/kirohook/inbox.json", `{"format":1,"entr`)
	tg.Reset(t)
	asked := len(m.Requests())
	g.Start()
	owner.Says("first")
	tg.Next("KiroHook is offline")
	owner.SendsFile(faketelegram.File{Name: "second.txt", MIME: "text/plain", Data: []byte("kept")}, "second")
	rig.Eventually(t, "both to be stored", func() bool { return strings.Contains(inboxFile(g), "second.txt") })
	aside, _ := filepath.Glob(g.Home.Path(".openclaw/kirohook/*.unread"))
	equal(t, "damaged inboxes set aside", len(aside), 1)
	info, _ := os.Stat(g.Home.Path(".openclaw/kirohook/inbox.json"))
	equal(t, "the inbox's mode", info.Mode().Perm(), 0o600)
	g.Kill()

	// A kill in the middle of a write leaves this behind, and another version's plugin differs in its code.
	g.Home.Write(".openclaw/kirohook/inbox.json.new", `{"format":1,"entr`)
	code, _ := os.ReadFile(g.Home.Path(".openclaw/extensions/kirohook/claim.js"))
	g.Home.Write(".openclaw/extensions/kirohook/claim.js", string(code)+"// older\n")
	r := openclaw.New(openclaw.Options{URL: g.URL, Token: rig.HookToken, Chat: group, Log: watchedLog(t)})
	in := listen(t, r)
	in.waitLink(state.Down, "cannot be reached")
	g.Launch()
	rig.Eventually(t, "a card to go through", func() bool {
		receipt, err := r.Send(t.Context(), state.Message{To: group, HTML: "card", File: &state.File{Name: "a", Data: []byte("a")}})
		if err == nil {
			equal(t, "the route while the gateway starts", receipt.Route, "openclaw")
		}
		return err == nil
	})
	equal(t, "first", in.next().Text, "first")
	if got := in.next(); got.Text != "second" || len(got.Files) != 1 || string(got.Files[0].Data) != "kept" {
		t.Errorf("after a kill the file came as %+v", got)
	}
	in.waitLink(state.Limited, "another KiroHook version")
	in.waitGateway("startup")
	equal(t, "offline notices", len(tg.Sent("offline")), 1)
	equal(t, "calls of OpenClaw's model", len(m.Requests()), asked)
	equal(t, "a send went round the proxy", slices.ContainsFunc(tg.Calls("sendDocument"), func(call faketelegram.Call) bool { return !call.Proxied }), false)
	g.WaitReady()

	// Set-up changes the config of a running gateway, which loads the plugin anew.
	g.Patch(`{"plugins": {"entries": {"kirohook": {"config": {"chat": 2002}}}}}`)
	stranger := state.Address{Chat: faketelegram.Stranger}
	rig.Eventually(t, "the new chat to be let through", func() bool {
		_, err := dialThrough(t, g, stranger).Send(t.Context(), state.Message{To: stranger, HTML: "hello"})
		return err == nil
	})
	in.stop()
	in = listen(t, r)
	in.waitLink(state.Limited, "another KiroHook version")
	owner.Says("/new")
	equal(t, "after a reload", in.next().Kind, state.Reset)
	g.Stop()
	in.until("word of the shutdown", func() bool {
		return strings.Contains(inboxFile(g), `"shutdown"`) || slices.ContainsFunc(in.received, func(got state.Inbound) bool { return got.Text == "shutdown" })
	})
}

func stockGateway(t *testing.T, g *rig.Gateway, m *fakemodel.Server) {
	tg := g.Telegram
	m.Script("完成 a & b", "say 完成 a & b")
	contract(t, subject{
		name: "webhook", oneWay: true, dial: dialGateway, token: rig.HookToken,
		telegram: func(t *testing.T) *faketelegram.Server { tg.Reset(t); return tg },
		url:      func(*faketelegram.Server) string { return g.URL },
	})
	tg.Reset(t)
	r := dialThrough(t, g, group)
	equal(t, "link", listen(t, r).waitLink(state.Limited, "through its model").Name, "webhook")
	equal(t, "the check", failedChecks(t, r), "plugin limited")
	wantFailure(t, r, state.Message{To: group, HTML: "x", Edit: 1}, state.Unsupported, "setup openclaw")

	m.Script("at the keyboard", "say NO_REPLY")
	card := state.Message{To: group, Key: "2", HTML: "press a button", OneWay: "answer at the keyboard", Buttons: runOrReject}
	wantFailure(t, r, card, state.Passing, "did not confirm")
	equal(t, "messages from a silent model", len(tg.Sent()), 0)
	m.Script("at the keyboard", "say answer at the keyboard")
	equal(t, "id of a message that cannot be edited", send(t, r, card).Message, 0)
	send(t, r, state.Message{To: group, Key: "1", HTML: "<b>完成</b> a &amp; b"})
	equal(t, "messages, after one was sent again with its key", len(tg.Sent()), 1)
}

// startProxy starts an HTTP proxy that leads only to the fake Telegram. It marks each
// call, so that a test can tell which ones went through it.
func startProxy(t *testing.T, tg *faketelegram.Server) string {
	marked := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Via", "1.1 proxy")
		tg.ServeHTTP(w, r)
	}))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			tg.ServeHTTP(w, r)
			return
		}
		far, err := new(net.Dialer).DialContext(t.Context(), "tcp", marked.Listener.Addr().String())
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		near, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
		_ = near.Close()
	}))
	t.Cleanup(func() {
		for _, server := range []*httptest.Server{proxy, marked} {
			server.CloseClientConnections()
			server.Close()
		}
	})
	return proxy.URL
}
