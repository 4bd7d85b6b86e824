package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"testing"

	"kirohook/bridge/state"
)

// recorder is an inbox that notes each call.
type recorder struct {
	calls   []string
	failure error
}

func (r *recorder) Identify(bot int64) error {
	r.calls = append(r.calls, fmt.Sprint("bot ", bot))
	return r.failure
}

func (r *recorder) Receive(in state.Inbound) (string, error) {
	r.calls = append(r.calls, in.Text)
	return "", nil
}

func (r *recorder) Report(state.Link) {}

// routeTo is a route to a Bot API whose bot calls itself 77, and where one message waits.
func routeTo(t *testing.T, token string) *Route {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		result := map[string]string{
			"getMe":       `{"id":77}`,
			"getChat":     `{}`,
			"getUpdates":  `[{"update_id":1,"message":{"message_id":1,"chat":{"id":5},"from":{"id":5},"text":"RUN"}}]`,
			"sendMessage": `{"message_id":1,"from":{"id":77}}`,
		}[path.Base(r.URL.Path)]
		_, _ = io.WriteString(w, `{"ok":true,"result":`+result+`}`)
	}))
	t.Cleanup(server.Close)
	return New(Options{Token: token, API: server.URL, Chat: state.Address{Chat: 5}})
}

func TestTheBotIsNamedInReceiptsAndBeforeItsMessages(t *testing.T) {
	for token, bot := range map[string]int64{"42:secret": 42, "a-relay's-token": 77} {
		route, inbox := routeTo(t, token), &recorder{}
		if receipt, err := route.Send(t.Context(), state.Message{HTML: "hello"}); err != nil || receipt.Bot != bot {
			t.Errorf("%s: got %+v and %v, want bot %d", token, receipt, err, bot)
		}
		l := &listener{Route: routeTo(t, token), inbox: inbox}
		for range 2 {
			if _, err := l.round(t.Context(), 0); err != nil {
				t.Fatal(err)
			}
		}
		if want := []string{fmt.Sprint("bot ", bot), "RUN", "RUN"}; !slices.Equal(inbox.calls, want) {
			t.Errorf("%s: the inbox got %q, want %q", token, inbox.calls, want)
		}
	}
}

func TestNothingIsHandedOverUntilTheInboxKnowsTheBot(t *testing.T) {
	inbox := &recorder{failure: errors.New("the disk is full")}
	l := &listener{Route: routeTo(t, "42:secret"), inbox: inbox}
	if _, err := l.round(t.Context(), 0); err == nil || l.offset != 0 {
		t.Errorf("the round gave %v, and confirms up to %d", err, l.offset)
	}
	inbox.failure = nil
	if _, err := l.round(t.Context(), 0); err != nil || !slices.Equal(inbox.calls, []string{"bot 42", "bot 42", "RUN"}) {
		t.Errorf("the next round gave %v, and the inbox got %q", err, inbox.calls)
	}
}

func TestAnAnonymousAdminIsNotTakenForTheBot(t *testing.T) {
	bot := NewBot("test", "", state.Address{Chat: -5}, func(context.Context, Call) (Response, error) {
		return Response{OK: true, Result: []byte(`{"message_id":1,"from":{"id":1087968824},"sender_chat":{}}`)}, nil
	})
	if receipt, err := bot.Send(t.Context(), state.Message{HTML: "hello"}); err != nil || receipt.Bot != 0 {
		t.Errorf("got %+v and %v, want no bot", receipt, err)
	}
}
