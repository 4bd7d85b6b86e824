package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

// driver is both neighbours of an agent: a client that writes JSON, and a
// bridge with the one session "s". It runs in a synctest bubble, and each step
// returns when the agent has nothing left to do.
type driver struct {
	t    *testing.T
	pipe *io.PipeWriter

	mu          sync.Mutex
	output      strings.Builder
	state       state.SessionState
	model, mode string
	queued      bool
	down        error
	tasks       []state.Task
	stops       int
	followers   []chan state.Event
}

func drive(t *testing.T, story func(*driver)) {
	synctest.Test(t, func(t *testing.T) {
		in, pipe := io.Pipe()
		d := &driver{t: t, pipe: pipe, state: state.Idle}
		go Serve(t.Context(), d, "test", in, d)
		defer func() { _ = pipe.Close() }()
		d.call("initialize", `{"protocolVersion":1}`)
		d.call("session/new", `{"cwd":"/shop","mcpServers":[]}`)
		d.sees(`"loadSession":true`, `"sessionId":"s"`)
		story(d)
	})
}

func (d *driver) write(line string) {
	_, _ = io.WriteString(d.pipe, `{"jsonrpc":"2.0",`+line+"}\n")
	synctest.Wait()
}

func (d *driver) call(method, params string) {
	d.write(`"id":"` + method + `","method":"` + method + `","params":` + strings.ReplaceAll(params, "\n", ""))
}

func (d *driver) prompt() {
	d.call("session/prompt", `{"sessionId":"s","prompt":[{"type":"text","text":"go"}]}`)
}

func (d *driver) cancel() { d.write(`"method":"session/cancel","params":{"sessionId":"s"}`) }

func (d *driver) emit(events ...state.Event) {
	for _, event := range events {
		event.Session = "s"
		for _, follower := range d.followers {
			follower <- event
		}
	}
	synctest.Wait()
}

func (d *driver) end(turn state.Turn) {
	d.state = state.Idle
	d.emit(state.Event{Kind: state.TurnEnded, Turn: &turn})
}

// sees wants the parts, in order, in what the agent wrote since the last look.
// With no parts, it wants no reply.
func (d *driver) sees(parts ...string) {
	d.t.Helper()
	all := d.output.String()
	d.output.Reset()
	for line := range strings.Lines(all) {
		var message struct{ ID, Method any }
		if err := json.Unmarshal([]byte(line), &message); err != nil || message.ID != nil && (message.Method != nil || parts == nil) {
			d.t.Fatalf("the agent must not have written %s", line)
		}
	}
	rest := all
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			d.t.Fatalf("no %s in its place in:\n%s", part, all)
		}
	}
}

func (d *driver) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.output.Write(p)
}

func (d *driver) Open(context.Context, string) (state.Session, error) {
	return state.Session{ID: "s"}, d.down
}

func (d *driver) Load(_ context.Context, id, _ string) (state.Session, error) {
	return state.Session{ID: id, State: d.state}, d.down
}

func (d *driver) Choices(context.Context, string) (state.Choices, error) {
	return state.Choices{Models: []state.Choice{{ID: "p/a"}, {ID: "p/b"}}, Modes: []state.Choice{{ID: "build"}, {ID: "plan"}}}, d.down
}

func (d *driver) Choose(_ context.Context, id, model, mode string) (state.Session, error) {
	d.model, d.mode = cmp.Or(model, d.model), cmp.Or(mode, d.mode)
	return state.Session{ID: id, Model: d.model, Mode: d.mode}, d.down
}

func (d *driver) Transcript(context.Context, string, int) ([]state.Line, error) {
	return []state.Line{{FromUser: true, Text: "asked"}, {Text: "answered"}}, nil
}

func (d *driver) Follow(ctx context.Context, _ string) (func(func(state.Event)) error, error) {
	events := make(chan state.Event, 100)
	d.followers = append(d.followers, events)
	return func(each func(state.Event)) error {
		for {
			select {
			case event, ok := <-events:
				if !ok {
					return io.EOF
				}
				each(event)
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}, nil
}

func (d *driver) Send(_ context.Context, task state.Task) (state.Sent, error) {
	d.tasks = append(d.tasks, task)
	return state.Sent{Queued: d.queued}, nil
}

func (d *driver) Stop(context.Context, string) error {
	d.stops++
	return nil
}
