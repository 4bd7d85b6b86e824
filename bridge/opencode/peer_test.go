package opencode

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/state"
)

// A peer plays OpenCode's end of a connection, inside a synctest bubble.
type peer struct {
	agent bridge.Agent
	out   io.WriteCloser

	mu      sync.Mutex
	answers map[string]json.RawMessage
	// statuses holds the answers' statuses that are not 200.
	statuses map[string]int
	frozen   bool
	acks     []int64
	releases []release
	shown    []string
	events   []state.Event
	closed   bool
	logged   bytes.Buffer
}

func (p *peer) Write(line []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.logged.Write(line)
}

func (p *peer) attach(agent bridge.Agent) {
	p.agent = agent
	for event := range agent.Events() {
		p.mu.Lock()
		p.events = append(p.events, event)
		p.mu.Unlock()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
}

func (p *peer) answer(_ context.Context, c call) (int, []byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if body, ok := p.answers[c.URL]; ok {
		return cmp.Or(p.statuses[c.URL], http.StatusOK), body, nil
	}
	return http.StatusNotFound, []byte("{}"), nil
}

func (p *peer) set(url, body string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answers[url] = json.RawMessage(body)
}

// fail makes a call answer with a status that is not 200.
func (p *peer) fail(url string, status int, body string) {
	p.set(url, body)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.statuses = map[string]int{url: status}
}

func (p *peer) freeze(frozen bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frozen = frozen
}

func (p *peer) send(line string) { _, _ = io.WriteString(p.out, line+"\n") }

// event sends an event of version 1 that happens now.
func (p *peer) event(kind, properties string) {
	p.send(fmt.Sprintf(`{"event":{"type":%q,"properties":%s},"at":%d}`, kind, properties, time.Now().UnixMilli()))
}

// settled waits out every time limit, and returns the events of the given kinds.
func (p *peer) settled(kinds ...state.EventKind) []state.Event {
	time.Sleep(2 * time.Minute)
	return p.sofar(kinds...)
}

// sofar is settled with the clock stopped.
func (p *peer) sofar(kinds ...state.EventKind) []state.Event {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.events), func(e state.Event) bool { return !slices.Contains(kinds, e.Kind) })
}

const usualHello = `{"protocol":1,"pid":7,"directory":"/shop","client":true}`

// plugin connects as version 1, with a session "s".
func plugin(t *testing.T, greeting string) *peer {
	ours, theirs := net.Pipe()
	p := &peer{out: theirs, answers: map[string]json.RawMessage{}}
	p.set("/global/health", `{"version":"1.19.5"}`)
	p.set("/session/s", `{"id":"s","directory":"/shop"}`)
	go func() { _ = serveTunnel(t.Context(), ours, slog.New(slog.NewTextHandler(p, nil)), p.attach) }()
	go func() {
		for orders := json.NewDecoder(theirs); ; {
			var order struct {
				Call, Ack int64
				URL       string
				Held      bool
				Release   *release
				Body      struct{ SessionID string }
			}
			if orders.Decode(&order) != nil {
				return
			}
			if order.Held {
				order.URL = "held"
			} else if order.Release != nil {
				order.URL = "release " + order.Release.ID
			}
			status, body, _ := p.answer(t.Context(), call{URL: order.URL})
			p.mu.Lock()
			if order.Release != nil {
				p.releases = append(p.releases, *order.Release)
			}
			if order.URL == "/tui/select-session" {
				p.shown = append(p.shown, order.Body.SessionID)
			}
			if order.Ack != 0 {
				p.acks = append(p.acks, order.Ack)
			} else if order.Call != 0 && !p.frozen {
				go p.send(fmt.Sprintf(`{"result":%d,"status":%d,"body":%s}`, order.Call, status, body))
			}
			p.mu.Unlock()
		}
	}()
	p.send(`{"hello":` + greeting + `}`)
	synctest.Wait()
	return p
}

// stream connects as version 2.
func stream(t *testing.T) *peer {
	in, out := io.Pipe()
	p := &peer{out: out, answers: map[string]json.RawMessage{}}
	v := &v2{api: p.answer}
	v.connection = newConnection(v, slog.New(slog.NewTextHandler(p, nil)))
	go func() {
		defer close(v.queue)
		_ = in.CloseWithError(v.read(t.Context(), bufio.NewReader(newClipper(in)), func() {}))
	}()
	go v.run(t.Context(), v, p.attach)
	t.Cleanup(func() { _ = out.Close() })
	synctest.Wait()
	return p
}
