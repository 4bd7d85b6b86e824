package openclaw

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

var ourChat = state.Address{Chat: 5}

// A request is what the tests read of a call to the plugin.
type request struct {
	caller
	Method string
	Params struct{ Text string }
}

// routeAs is a machine's route to a plugin that gives one answer to everything. It returns the last message's request too.
func routeAs(t *testing.T, m Machine, status int, answer string) (*Route, *request) {
	var sent request
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var got request
		if _ = json.NewDecoder(r.Body).Decode(&got); got.Params.Text != "" {
			sent = got
		}
		w.Header().Set("Kirohook-Protocol", protocol)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, answer)
	}))
	t.Cleanup(server.Close)
	return New(Options{URL: server.URL, Token: "secret", Chat: ourChat, Lang: "zh", Machine: m}), &sent
}

const posted = `"ok":true,"result":{"message_id":1}`

func callerFor(t *testing.T, m Machine) caller {
	t.Helper()
	r, sent := routeAs(t, m, http.StatusOK, `{`+posted+`}`)
	if _, err := r.Send(t.Context(), state.Message{HTML: "hello"}); err != nil {
		t.Fatal(err)
	}
	return sent.caller
}

func TestAMachineIsKnownByTheIDInItsStateFolder(t *testing.T) {
	m := Machine{State: t.TempDir()}
	first := callerFor(t, m).Machine
	if again, other := callerFor(t, m).Machine, callerFor(t, Machine{State: t.TempDir()}).Machine; first == "" || again != first || other == first {
		t.Errorf("one folder gave %q and %q, and another %q", first, again, other)
	}
	for text, kept := range map[string]bool{"\ufeffmy-id\r\n": true, "": false, "../my-id": false} {
		if err := os.WriteFile(m.idFile(), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := callerFor(t, m).Machine; (got == "my-id") != kept || got != m.ID() || got == "" {
			t.Errorf("a file with %q gave the id %q", text, got)
		}
	}
}

func TestAMachineThatCannotStoreItsIDSendsNothing(t *testing.T) {
	r, sent := routeAs(t, Machine{State: filepath.Join(t.TempDir(), "gone")}, http.StatusOK, `{`+posted+`}`)
	if _, err := r.Send(t.Context(), state.Message{HTML: "hello"}); err == nil || sent.Method != "" {
		t.Errorf("got %v, after sending %+v", err, sent)
	}
}

func TestOnlyAPairingOfThisChatMayTakeItOver(t *testing.T) {
	m := Machine{State: t.TempDir()}
	pair := func(chat state.Address) string {
		if err := m.Paired(chat); err != nil {
			t.Fatal(err)
		}
		return callerFor(t, m).Paired
	}
	if first, second, other := pair(ourChat), pair(ourChat), pair(state.Address{Chat: 6}); first == "" || second == first || other != "" {
		t.Errorf("two pairings gave %q and %q, and another chat's %q", first, second, other)
	}
}

func TestCardsAndReportsNameTheirMachineWhenThereAreSeveral(t *testing.T) {
	buttons := [][]state.Button{{{Label: "RUN", Data: "r"}}}
	for name, c := range map[string]struct {
		label   string
		message state.Message
		want    string
	}{
		"the only machine":   {"", state.Message{Buttons: buttons}, "text"},
		"a card":             {"mini", state.Message{Buttons: buttons}, "text\n机器: mini"},
		"a report":           {"mini", state.Message{}, "text\n机器: mini"},
		"an acknowledgement": {"mini", state.Message{Silent: true}, "text"},
		"markup in a name":   {"<b>&", state.Message{}, "text\n机器: &lt;b&gt;&amp;"},
	} {
		r, sent := routeAs(t, Machine{State: t.TempDir()}, http.StatusOK, `{"label":"`+c.label+`",`+posted+`}`)
		c.message.HTML = "text"
		if _, err := r.Send(t.Context(), c.message); err != nil || sent.Params.Text != c.want {
			t.Errorf("%s: sent %q with %v, want %q", name, sent.Params.Text, err, c.want)
		}
	}
}

func TestABridgeThatIsShutOutKeepsItsCardAndSaysWhy(t *testing.T) {
	for taken, want := range map[string]string{
		`{"name":"mini"}`:             "The machine mini has this chat",
		`{"name":""}`:                 "An older KiroHook",
		`{"name":"mini","twin":true}`: "machine-id",
	} {
		r, _ := routeAs(t, Machine{State: t.TempDir()}, http.StatusConflict, `{"taken":`+taken+`}`)
		_, err := r.Send(t.Context(), state.Message{HTML: "a card"})
		fault, ok := errors.AsType[*state.Fault](err)
		if !ok || fault.Trouble != state.LinkDown || !strings.Contains(fault.Cause+fault.Fix, want) || !strings.Contains(fault.Fix, "kirohook setup chat") {
			t.Errorf("%s gave %#v", taken, err)
		}
	}
}
