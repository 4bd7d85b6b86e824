package bridge_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// feed is an OpenCode that remembers nothing, so that all memory in use is the bridge's.
type feed struct {
	bridge.Agent
	events chan state.Event
	// listed closes at the first listing, which shows nothing.
	listed chan struct{}
	once   sync.Once
}

func (f *feed) Info() state.Agent          { return state.Agent{ID: "feed", Directory: "/src/shop"} }
func (f *feed) Events() <-chan state.Event { return f.events }

func (f *feed) List(context.Context, []state.Session) (state.Listing, error) {
	f.once.Do(func() { close(f.listed) })
	return state.Listing{}, nil
}

// sink is a chat that takes everything.
type sink struct{}

func (sink) Send(context.Context, state.Message) (state.Receipt, error) {
	return state.Receipt{Message: 1}, nil
}

func (sink) Listen(ctx context.Context, _ state.Inbox) { <-ctx.Done() }

func benchDatabase(b *testing.B) string {
	folder, err := fastFolder()
	must(b, err)
	b.Cleanup(func() { must(b, os.RemoveAll(folder)) })
	return filepath.Join(folder, "kirohook.db")
}

func openBridge(b *testing.B, path string) (*bridge.Bridge, *store.Store) {
	database, err := store.Open(path)
	must(b, err)
	return bridge.New(bridge.Options{
		Store: database, Log: slog.New(slog.DiscardHandler),
		Route: func(config.Settings) bridge.Chat { return sink{} }, Alive: func(state.Agent) bool { return true },
	}, config.Settings{Chat: state.Address{Chat: owner}, Lang: "en", Remind: 10 * time.Minute, Progress: time.Minute}), database
}

// fed is a running bridge, the way to give it events, and the way to stop it early.
func fed(b *testing.B) (*bridge.Bridge, chan<- state.Event, func()) {
	running, database := openBridge(b, benchDatabase(b))
	agent := &feed{events: make(chan state.Event), listed: make(chan struct{})}
	var workers sync.WaitGroup
	ctx, cancel := context.WithCancel(b.Context())
	workers.Go(func() { running.Run(ctx) })
	workers.Go(func() { running.Attach(ctx, agent) })
	stop := func() { cancel(); workers.Wait(); must(b, database.Close()) }
	b.Cleanup(stop)
	<-agent.listed
	return running, agent.events, stop
}

// awaitPending waits until the requests that a bridge lists meet a condition.
func awaitPending(b *testing.B, running *bridge.Bridge, met func([]state.Request) bool) {
	for {
		time.Sleep(500 * time.Millisecond)
		status, err := running.Status()
		must(b, err)
		if met(status.Pending) {
			return
		}
	}
}

func asked(session string, n int) state.Event {
	return state.Event{Kind: state.Asked, Session: session, Request: &state.Request{
		Source: fmt.Sprint("per_", n), Session: session, Kind: state.KindBash, Command: fmt.Sprint("make target", n),
	}}
}

// turnEvents are the 100 events of one turn, in a new session: tool calls, 60 KB of streamed text, a request and a report.
func turnEvents(n int) []state.Event {
	id := fmt.Sprint("ses_", n)
	request := asked(id, n)
	events := []state.Event{
		{Kind: state.SessionSeen, Info: &state.Session{Title: id}}, {Kind: state.Prompted}, {Kind: state.TurnStarted}, request,
		{Kind: state.Replied, Source: request.Request.Source, Answer: &state.Answer{Decision: state.Once}},
	}
	for i := range 17 {
		for _, status := range []string{"running", "completed"} {
			events = append(events, state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: fmt.Sprint(id, i), Name: "read", Status: status}})
		}
	}
	for range 60 {
		events = append(events, state.Event{Kind: state.Said, Text: string(make([]byte, 1000))})
	}
	events = append(events, state.Event{Kind: state.TurnEnded, Turn: &state.Turn{ID: id, Result: state.TurnFinished, Reply: "Done."}})
	for i := range events {
		events[i].Session = id
	}
	return events
}

// BenchmarkMillionEvents outruns the chat's pace, so the outbox is full for most of it.
func BenchmarkMillionEvents(b *testing.B) {
	const turns = 10_000
	_, events, _ := fed(b)
	report := func(when string) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB-"+when)
		b.ReportMetric(float64(runtime.NumGoroutine()), "goroutines-"+when)
	}
	n := 0
	for b.Loop() {
		for i := 1; i <= turns; i++ {
			n++
			for _, event := range turnEvents(n) {
				events <- event
			}
			if i == turns/10 || i == turns/2 || i == turns {
				report(fmt.Sprintf("at-%d%%", 100*i/turns))
			}
		}
	}
}

func BenchmarkStatusOf200SessionsAnd1000Waiting(b *testing.B) {
	running, events, _ := fed(b)
	for n := range 1000 {
		events <- asked(fmt.Sprint("ses_", n%200), n)
	}
	// A request is listed only once it has been judged.
	awaitPending(b, running, func(pending []state.Request) bool { return len(pending) >= 1000 })
	for b.Loop() {
		status, err := running.Status()
		if err != nil || len(status.Sessions) != 200 || len(status.Pending) != 1000 {
			b.Fatalf("%d sessions and %d waiting, error: %v", len(status.Sessions), len(status.Pending), err)
		}
	}
}

// BenchmarkStartUp opens the database, and reads what a dashboard first shows.
func BenchmarkStartUp(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("history=", size), func(b *testing.B) {
			path := benchDatabase(b)
			_, database := openBridge(b, path)
			must(b, database.Update(func(tx *store.Tx) {
				for n := range size {
					r := *asked("ses_1", n).Request
					r.ID, r.Outcome, r.Settled = fmt.Sprint("id", n), state.Withdrawn, tx.Now
					tx.Archive(store.Request{Request: r})
				}
			}))
			must(b, database.Close())
			for b.Loop() {
				started, database := openBridge(b, path)
				_, err := started.Status()
				must(b, err)
				history, err := started.History("", 100)
				if err != nil || len(history) != 100 {
					b.Fatalf("%d in the history, error: %v", len(history), err)
				}
				must(b, database.Close())
			}
		})
	}
}
