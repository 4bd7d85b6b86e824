package routetest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/rig"
)

// route is bridge.Chat, and the check that doctor runs.
type route interface {
	Send(context.Context, state.Message) (state.Receipt, error)
	Listen(context.Context, state.Inbox)
	Check(context.Context) []state.Link
}

var (
	group = state.Address{Chat: botapi.Group}
	forum = state.Address{Chat: botapi.Forum}
)

// inbox plays the bridge.
type inbox struct {
	t    *testing.T
	stop func()

	mu       sync.Mutex
	received []state.Inbound
	read     int
	links    []state.Link
	broken   bool
	refused  int
}

func listen(t *testing.T, r route) *inbox {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	in := &inbox{t: t, stop: func() { cancel(); <-done }}
	go func() {
		defer close(done)
		r.Listen(ctx, in)
	}()
	t.Cleanup(in.stop)
	return in
}

func (in *inbox) Receive(got state.Inbound) (string, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.broken {
		in.refused++
		return "", errors.New("disk full")
	}
	in.received = append(in.received, got)
	return "toast for " + got.Data, nil
}

func (in *inbox) Report(link state.Link) {
	noSecret(in.t, link)
	in.mu.Lock()
	defer in.mu.Unlock()
	in.links = append(in.links, link)
}

func (in *inbox) until(what string, done func() bool) {
	in.t.Helper()
	rig.Eventually(in.t, what, func() bool {
		in.mu.Lock()
		defer in.mu.Unlock()
		return done()
	})
}

func (in *inbox) breakDisk(broken bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.broken = broken
}

// next is the next thing received, passing over the gateway's own events.
func (in *inbox) next() (got state.Inbound) {
	in.t.Helper()
	in.until("something to arrive", func() bool {
		for in.read < len(in.received) {
			got = in.received[in.read]
			if in.read++; got.Kind != state.Gateway {
				return true
			}
		}
		return false
	})
	return got
}

func (in *inbox) waitGateway(text string) {
	in.t.Helper()
	in.until("the gateway's "+text, func() bool {
		return slices.ContainsFunc(in.received, func(got state.Inbound) bool { return got.Kind == state.Gateway && got.Text == text })
	})
}

// waitLink waits until the latest report has a health, and words in its cause or fix.
func (in *inbox) waitLink(health state.Health, words string) (link state.Link) {
	in.t.Helper()
	defer func() {
		if link.Health != health {
			in.t.Logf("the link is %+v", link)
		}
	}()
	in.until(fmt.Sprintf("a link that is %s with %q", health, words), func() bool {
		if len(in.links) > 0 {
			link = in.links[len(in.links)-1]
		}
		return link.Health == health && strings.Contains(link.Cause+link.Fix, words)
	})
	return link
}

func noSecret(t *testing.T, value any) {
	t.Helper()
	_, secret, _ := strings.Cut(botapi.Token, ":")
	// Their starts are enough, since a text that is cut short may end inside one.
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

func send(t *testing.T, r route, message state.Message) state.Receipt {
	t.Helper()
	receipt, err := r.Send(t.Context(), message)
	if err != nil {
		t.Fatalf("sending %.40q: %v", message.HTML, err)
	}
	return receipt
}

// fails sends a message that must meet some trouble, with words in its error.
func fails(t *testing.T, r route, message state.Message, trouble state.Trouble, words string) state.Fault {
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

// troubles names the links that a check does not find up.
func troubles(t *testing.T, r route) string {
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
