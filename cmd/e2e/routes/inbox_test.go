package routes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// inbox takes the place of the bridge, and records what a route hands over.
type inbox struct {
	t    *testing.T
	stop func()

	mu       sync.Mutex
	received []state.Inbound
	read     int
	links    []state.Link
	diskFull bool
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
	if in.diskFull {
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

func (in *inbox) fillDisk() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.diskFull = true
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
