package opencode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/state"
)

const replyEvent = `{"sessionID":"s","requestID":"r","reply":"once"}`

func TestBadEventsAreLoggedAndSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, usualHello)
		p.send(`{"event":`)
		p.event("permission.asked", `[]`)
		p.event("permission.asked", `{"sessionID":"s"}`)
		p.event("permission.replied", `{"sessionID":"s","requestID":"r","reply":"perhaps"}`)
		p.event("session.idle", `{}`)
		p.event("session.teleported", `{"sessionID":"s"}`)
		p.event("permission.replied", replyEvent)
		got := p.settled(state.Asked, state.Replied, state.TurnEnded)
		if len(got) != 1 || got[0].Answer.Decision != state.Once || strings.Count(p.logged.String(), "skipping") != 6 {
			t.Errorf("got %+v, and logged:\n%s", got, &p.logged)
		}
	})
}

func TestALineOverTheLimitEndsTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, usualHello)
		p.send(strings.Repeat("x", maxFrame+1))
		if p.settled(); !p.closed || !strings.Contains(p.logged.String(), "over 16 MB") {
			t.Errorf("closed: %v, logged: %s", p.closed, &p.logged)
		}
	})
}

func TestAnEventIsConfirmedOnlyAfterTheBridgeHadTimeToStoreIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, usualHello)
		p.send(`{"seq":4,"event":{"type":"permission.replied","properties":` + replyEvent + `}}`)
		synctest.Wait()
		p.mu.Lock()
		early := len(p.acks)
		p.mu.Unlock()
		if p.settled(); early != 0 || !slices.Equal(p.acks, []int64{4}) {
			t.Errorf("%d confirmed at once, then %v", early, p.acks)
		}
	})
}

func TestAFrozenOpenCode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, usualHello)
		p.set("/session/s/abort", "true")
		p.freeze(true)
		if err := p.agent.Abort(t.Context(), state.Session{ID: "s"}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a call gave %v", err)
		}
		p.freeze(false)
		if err := p.agent.Abort(t.Context(), state.Session{ID: "s"}); err != nil {
			t.Errorf("after it woke, a call gave %v", err)
		}
		p.freeze(true)
		p.send(`{"seq":1,"event":{"type":"session.idle","properties":{"sessionID":"s"}}}`)
		if p.settled(); !p.closed || len(p.acks) > 0 {
			t.Errorf("after an event that could not be completed, closed: %v, confirmed: %v", p.closed, p.acks)
		}
	})
}

func TestABridgeThatTakesNoEventsLosesTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		go func() {
			_ = serveTunnel(t.Context(), ours, slog.New(slog.DiscardHandler), func(bridge.Agent) { <-t.Context().Done() })
		}()
		_, err := io.WriteString(theirs, `{"hello":{"protocol":1,"pid":7}}`+"\n")
		sent := 0
		for ; err == nil && sent < 2*maxQueued; sent++ {
			_, err = io.WriteString(theirs, `{"event":{"type":"permission.replied","properties":`+replyEvent+"}}\n")
		}
		if err == nil || sent < maxQueued {
			t.Errorf("after %d events: %v", sent, err)
		}
	})
}

func TestALateEndCountsOnlyForTheLastTurn(t *testing.T) {
	for _, c := range []struct {
		name, newer string
		ago         time.Duration
		want        int
	}{
		{"the last turn", "", time.Minute, 1},
		{"a turn before the one that runs", `,{"info":{"id":"u2","role":"user","time":{"created":9000000000000}}}`, time.Minute, 0},
		{"a turn of long ago", "", 2 * oldNews, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := plugin(t, usualHello)
				at := time.Now().Add(-c.ago).UnixMilli()
				p.set("/session/s/message?limit=16", fmt.Sprintf(
					`[{"info":{"id":"a","role":"assistant","finish":"stop","time":{"created":%d}}}%s]`, at, c.newer))
				p.send(fmt.Sprintf(`{"late":true,"at":%d,"event":{"type":"session.idle","properties":{"sessionID":"s"}}}`, at))
				if got := p.settled(state.TurnEnded); len(got) != c.want {
					t.Errorf("got %d ends, want %d", len(got), c.want)
				}
			})
		})
	}
}

func TestTooManyPluginsAreRefused(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		Serve(ctx, listener, slog.New(slog.DiscardHandler), func(bridge.Agent) {})
	}()
	var last net.Conn
	for range maxTunnels + 1 {
		socket, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = socket.Close() })
		last = socket
	}
	_ = last.SetReadDeadline(time.Now().Add(callTimeout / 2))
	if _, err := last.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("one past the limit read %v", err)
	}
	stop()
	<-stopped
}

// BenchmarkEvents gives each event a new session, the worst case for memory.
// Compare -benchtime 10000x with 1000000x; a full queue adds about 1 MB to either.
func BenchmarkEvents(b *testing.B) {
	ours, theirs := net.Pipe()
	events := make(chan (<-chan state.Event))
	go func() {
		_ = serveTunnel(b.Context(), ours, slog.New(slog.DiscardHandler), func(a bridge.Agent) {
			events <- a.Events()
			<-b.Context().Done()
		})
	}()
	go func() {
		_, err := io.WriteString(theirs, `{"hello":{"protocol":1,"pid":7}}`+"\n")
		for i := 0; err == nil; i++ {
			_, err = fmt.Fprintf(theirs, `{"event":{"type":"message.part.updated","properties":{"part":{"type":"tool","sessionID":"s%d",`+
				`"messageID":"m","callID":"c","tool":"bash","state":{"status":"running","input":{"command":"go test ./..."}}}}}}`+"\n", i)
		}
	}()
	from := <-events
	for b.Loop() {
		<-from
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MB")
	b.ReportMetric(float64(runtime.NumGoroutine()), "goroutines")
}
