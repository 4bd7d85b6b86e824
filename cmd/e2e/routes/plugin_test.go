//go:build e2e

package routes

import (
	"io"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestMain(m *testing.M) {
	defer rig.StopShared()
	m.Run()
}

func dialThrough(t *testing.T, g *rig.Gateway, chat state.Address) route {
	return dialGateway(t, g.URL, rig.HookToken, chat)
}

// withPlugin is the shared gateway, with an inbox that an earlier test left nothing in.
func withPlugin(t *testing.T) (*rig.Gateway, *fakemodel.Server) {
	g, m := rig.SharedGateway(t)
	in := listen(t, dialThrough(t, g, group))
	in.waitLink(state.Up, "")
	rig.Eventually(t, "an empty inbox", func() bool { return strings.Contains(inboxFile(g), `"entries":[]`) })
	in.stop()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("Telegram:\n%s\ngateway:\n%s", g.Telegram.Transcript(), g.Log()[max(0, len(g.Log())-1500):])
		}
	})
	return g, m
}

func inboxFile(g *rig.Gateway) string {
	data, _ := os.ReadFile(g.Home.Path(".openclaw/kirohook/inbox.json"))
	return string(data)
}

func post(t *testing.T, g *rig.Gateway, path, token, body string) (int, string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, g.URL+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	noSecret(t, string(answer))
	return response.StatusCode, string(answer)
}

func TestPluginKeepsTheContract(t *testing.T) {
	g, m := rig.SharedGateway(t)
	before := len(m.Requests())
	contract(t, subject{
		name: "openclaw", dial: dialGateway, token: rig.HookToken,
		telegram: func(t *testing.T) *faketelegram.Server { withPlugin(t); return g.Telegram },
		url:      func(*faketelegram.Server) string { return g.URL },
	})
	equal(t, "calls of OpenClaw's model", len(m.Requests()), before)
}

func TestGatewayTakesNotices(t *testing.T) {
	g, _ := withPlugin(t)
	in := listen(t, dialThrough(t, g, group))
	const notice = `{"format":"confirm_reply","action":"RUN","user_id":1001}`
	for _, c := range []struct {
		token, body string
		status      int
		answer      string
	}{
		{"", notice, 401, "hooks.token"},
		{rig.HookToken, `{"format":"error",`, 400, "malformed JSON: Expected"},
		{rig.HookToken, `[]`, 400, "one object"},
		{rig.HookToken, `{"format":"error","message":5}`, 400, `\"message\" must be a string`},
		{rig.HookToken, `{"format":"error","message":"` + strings.Repeat("x", state.MaxNotice) + `"}`, 413, "1 MB"},
		{rig.HookToken, `{"format":"poem"}`, 200, `{"status":"ignored","reason":"Unknown format"}`},
		{rig.HookToken, "\uFEFF" + notice, 200, `{"status":"queued"}`},
	} {
		status, answer := post(t, g, "/api/notify", c.token, c.body)
		if status != c.status || !strings.Contains(answer, c.answer) || status == http.StatusOK && answer != c.answer {
			t.Errorf("%.50s: got %d %s, want %d %s", c.body, status, answer, c.status, c.answer)
		}
	}
	if got := in.next(); got.Kind != state.Noticed || got.Text != notice || got.User != 0 {
		t.Errorf("the notice came as %+v", got)
	}

	in.stop()
	large := `{"format":"error","message":"` + strings.Repeat("x", 1_000_000) + `"}`
	for i := range 9 {
		status, _ := post(t, g, "/api/notify", rig.HookToken, large)
		equal(t, "refused, with 8 MB of notices waiting", status == http.StatusServiceUnavailable, i == 8)
	}
	g.Telegram.Person(faketelegram.Owner, faketelegram.Group).Says("still room for me")
	rig.Eventually(t, "a person's message to be stored", func() bool { return strings.Contains(inboxFile(g), "still room for me") })
}

func TestHookTokenReachesOnlyWhatTheRouteNeeds(t *testing.T) {
	g, _ := withPlugin(t)
	for body, want := range map[string]int{
		`{"method":"sendMessage","params":{"chat_id":2002,"text":"hi"}}`:                                     403,
		`{"method":"sendMessage","params":{"chat_id":"@channel","text":"hi"}}`:                               403,
		`{"method":"getUpdates","params":{"chat_id":1001}}`:                                                  400,
		`{"method":"sendDocument","params":{"chat_id":1001,"document":"some-file-id"}}`:                      400,
		`{"method":"sendMessage","params":{"chat_id":1001,"text":"hi","reply_parameters":{"chat_id":2002}}}`: 400,
	} {
		status, _ := post(t, g, "/kirohook/call", rig.HookToken, body)
		equal(t, body, status, want)
	}
	status, _ := post(t, g, "/kirohook/file", rig.HookToken, `{"id":"../inbox.json"}`)
	equal(t, "a file outside the inbox", status, http.StatusGone)
	equal(t, "messages", len(g.Telegram.Sent()), 0)
}

func TestResetAndStopReachTheBridge(t *testing.T) {
	g, m := withPlugin(t)
	before := len(m.Requests())
	in := listen(t, dialThrough(t, g, group))
	owner := g.Telegram.Person(faketelegram.Owner, faketelegram.Group)
	for _, text := range []string{"/new", "/reset", "/new with words"} {
		owner.Says(text)
		if got := in.next(); got.Kind != state.Reset || got.User != faketelegram.Owner || got.From != group {
			t.Errorf("%s came as %+v", text, got)
		}
	}
	for _, text := range []string{"/stop", "stop"} {
		owner.Says(text)
		if got := in.next(); got.Kind != state.Typed || got.Text != "/kiro stop" || got.User != faketelegram.Owner {
			t.Errorf("%s came as %+v", text, got)
		}
	}
	owner.Says("stop the server and say so")
	equal(t, "a task", in.next().Text, "stop the server and say so")
	equal(t, "calls of OpenClaw's model", len(m.Requests()), before)
}

func TestCommandLosesNoMessageBeforeIt(t *testing.T) {
	g, _ := withPlugin(t)
	in := listen(t, dialThrough(t, g, group))
	owner := g.Telegram.Person(faketelegram.Owner, faketelegram.Group)
	owner.Says("earlier")
	in.next()
	// OpenClaw's history begins at its last reset, which another test may just have made, and Telegram's dates are whole seconds.
	second := time.Now().Unix()
	rig.Eventually(t, "the next second", func() bool { return time.Now().Unix() > second })
	g.Signal(syscall.SIGSTOP)
	backlog := []faketelegram.Message{owner.Says("a task"), owner.Forwards("RUN"), owner.Says("/kiro use 2"), owner.Says("/kiro")}
	g.Signal(syscall.SIGCONT)
	keys := map[string]bool{}
	for _, want := range backlog {
		got := in.next()
		for keys[got.Key] {
			got = in.next()
		}
		keys[got.Key] = true
		if got.Text != want.Text || got.Message != want.ID || got.Text == "RUN" && !got.Forwarded || got.Text[0] == '/' && got.Forwarded {
			t.Errorf("%v came as %+v", want, got)
		}
	}
}

func TestOtherChatsAndTopicsAreOpenClawsButForPairing(t *testing.T) {
	g, m := withPlugin(t)
	tg := g.Telegram
	ours := state.Address{Chat: faketelegram.Forum, Topic: tg.NewTopic("ours")}
	in := listen(t, dialThrough(t, g, ours))
	in.waitLink(state.Up, "")
	m.Script("how are you", "say OpenClaw is well")
	owner := tg.Person(faketelegram.Owner, faketelegram.Forum)
	owner.In(tg.NewTopic("theirs")).Says("how are you")
	tg.Wait("OpenClaw is well")

	tg.Person(faketelegram.Owner, faketelegram.OtherGroup).Says("@" + faketelegram.BotName + " /kiro pair 1234")
	if got := in.next(); got.Text != "/kiro pair 1234" || got.From.Chat != faketelegram.OtherGroup {
		t.Errorf("pairing came as %+v", got)
	}
	owner.In(ours.Topic).Says("task")
	equal(t, "our topic", in.next().From, ours)
	equal(t, "a group that wants a mention", failedChecks(t, dialThrough(t, g, state.Address{Chat: faketelegram.OtherGroup})), "mention rule limited")
}
