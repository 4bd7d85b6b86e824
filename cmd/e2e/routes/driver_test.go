package routes

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

// route is bridge.Chat, and the check that doctor runs.
type route interface {
	Send(context.Context, state.Message) (state.Receipt, error)
	Listen(context.Context, state.Inbox)
	Check(context.Context) []state.Link
}

var (
	group = state.Address{Chat: faketelegram.Group}
	forum = state.Address{Chat: faketelegram.Forum}

	hello       = state.Message{To: group, HTML: "hello"}
	runOrReject = [][]state.Button{{{Label: "✅ RUN", Data: strings.Repeat("r", 56)}, {Label: "REJECT", Data: "n:k3x9"}}}
)

func send(t *testing.T, r route, message state.Message) state.Receipt {
	t.Helper()
	receipt, err := r.Send(t.Context(), message)
	if err != nil {
		t.Fatalf("sending %.40q: %v", message.HTML, err)
	}
	return receipt
}

// wantFailure sends a message that must meet some trouble, with words in its error.
func wantFailure(t *testing.T, r route, message state.Message, trouble state.Trouble, words string) state.Fault {
	t.Helper()
	_, err := r.Send(t.Context(), message)
	fault, ok := errors.AsType[*state.Fault](err)
	if !ok || fault.Trouble != trouble || !strings.Contains(fault.Error(), words) || fault.Route == "" {
		t.Fatalf("got %#v, want trouble %d with %q", err, trouble, words)
	}
	if trouble == state.LinkDown && fault.After == 0 && fault.Fix == "" {
		t.Errorf("%q has no fix", fault)
	}
	noSecret(t, fault)
	return *fault
}

// failedChecks names the links that a check does not find up.
func failedChecks(t *testing.T, r route) string {
	t.Helper()
	var names []string
	for _, link := range r.Check(t.Context()) {
		noSecret(t, link)
		if link.Health != state.Up {
			names = append(names, fmt.Sprintf("%s %s", link.Name, link.Health))
			if link.Cause == "" || link.Fix == "" {
				t.Errorf("%+v lacks a cause or a fix", link)
			}
		}
	}
	return strings.Join(names, ", ")
}

func equal[V comparable](t *testing.T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
