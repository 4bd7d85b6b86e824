package openclaw

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

// recorder is an inbox that notes each call.
type recorder struct {
	calls []string
	last  state.Inbound
}

func (r *recorder) Identify(bot int64) error {
	r.calls = append(r.calls, fmt.Sprint("bot ", bot))
	return nil
}

func (r *recorder) Receive(in state.Inbound) (string, error) {
	r.calls, r.last = append(r.calls, in.Text), in
	return "", nil
}

func (r *recorder) Report(state.Link) {}

// routeTo is a route to a plugin that gives the same answer to each poll, and
// adds extra to each of Telegram's answers. Telegram calls the bot 77.
func routeTo(t *testing.T, poll, extra string) *Route {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Kirohook-Protocol", protocol)
		var call telegram.Call
		_ = json.NewDecoder(r.Body).Decode(&call)
		result := map[string]string{"getMe": `{"id":77}`, "getChat": `{}`, "sendMessage": `{"message_id":1,"from":{"id":77}}`}[call.Method]
		if result == "" {
			_, _ = io.WriteString(w, poll)
			return
		}
		_, _ = io.WriteString(w, `{"ok":true,"result":`+result+extra+`}`)
	}))
	t.Cleanup(server.Close)
	return New(Options{URL: server.URL, Token: "secret", Chat: state.Address{Chat: 5}})
}

func TestTheInboxIsToldWhichBotEachEntryCameTo(t *testing.T) {
	for name, c := range map[string]struct {
		poll, extra string
		calls       []string
		sender      int64
	}{
		"an empty inbox":  {`{"bot":42,"entries":[]}`, `,"bot":42`, []string{"bot 42"}, 42},
		"an older plugin": {`{"entries":[{"key":"a","text":"RUN"}]}`, ``, []string{"bot 77", "RUN"}, 77},
		"an entry that an older plugin kept": {
			`{"bot":42,"entries":[{"key":"a","text":"RUN"}]}`, `,"bot":42`, []string{"bot 42", "RUN"}, 42,
		},
		"an entry from before the token changed": {
			`{"bot":42,"entries":[{"key":"a","text":"RUN","bot":41}]}`, `,"bot":42`, []string{"bot 41", "RUN", "bot 42"}, 42,
		},
	} {
		t.Run(name, func(t *testing.T) {
			inbox := &recorder{}
			l := &listener{Route: routeTo(t, c.poll, c.extra), inbox: inbox}
			if _, err := l.round(t.Context(), 0); err != nil || !slices.Equal(inbox.calls, c.calls) {
				t.Errorf("the round gave %v, and the inbox got %q, want %q", err, inbox.calls, c.calls)
			}
			if receipt, err := l.Send(t.Context(), state.Message{HTML: "hello"}); err != nil || receipt.Bot != c.sender {
				t.Errorf("got %+v and %v, want bot %d", receipt, err, c.sender)
			}
		})
	}
}

func TestAnOlderPluginsDoubtIsNoForward(t *testing.T) {
	for _, c := range []struct {
		hidden            bool
		entry             string
		forwarded, unsure bool
	}{
		{true, `"text":"fix the tests"`, true, true},
		{true, `"text":"RUN"`, true, true},
		{true, `"text":"/kiro_stop"`, false, false},
		{true, `"text":"/kiro stop"`, true, true},
		{true, `"text":"/kiro_stop","origin":"Ann"`, true, false},
		{false, `"text":"/kiro_stop"`, true, false},
		{false, `"text":"fix the tests"`, true, false},
	} {
		inbox := &recorder{}
		poll := fmt.Sprintf(`{"hidden":%t,"entries":[{"key":"a","kind":"message","forwarded":true,%s}]}`, c.hidden, c.entry)
		l := &listener{Route: routeTo(t, poll, ""), inbox: inbox}
		if _, err := l.round(t.Context(), 0); err != nil || inbox.last.Forwarded != c.forwarded || inbox.last.Unsure != c.unsure {
			t.Errorf("%+v gave %v, forwarded %t and unsure %t", c, err, inbox.last.Forwarded, inbox.last.Unsure)
		}
	}
}
