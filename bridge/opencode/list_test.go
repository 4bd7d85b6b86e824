package opencode

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"

	"kirohook/bridge/state"
)

// transcribed is an OpenCode with one session's messages, and its plugin's word on any call.
type transcribed struct {
	dialect
	messages []message
	word     *runningCall
}

func (d transcribed) history(context.Context, string, int) ([]message, bool, error) {
	return d.messages, false, nil
}

func (d transcribed) running(context.Context, ask, string) (*runningCall, error) { return d.word, nil }

func TestAListedRequestIsDroppedOnlyIfItsTurnIsOver(t *testing.T) {
	own, task, later := message{id: "own"}, message{user: true}, message{id: "later"}
	runs, forgotten := &runningCall{Tool: "bash", Input: json.RawMessage(`{}`)}, &runningCall{}
	for _, c := range []struct {
		name     string
		messages []message
		word     *runningCall
		want     bool
	}{
		{"no messages to go by", nil, forgotten, false},
		{"a task is queued behind it", []message{own, task}, forgotten, false},
		{"its message is aborted", []message{{id: "own", result: state.TurnAborted}}, runs, true},
		{"a later turn of its own OpenCode", []message{own, task, later}, forgotten, true},
		{"a later turn, and a plugin that cannot tell", []message{own, task, later}, nil, true},
		{"a later turn of another OpenCode", []message{own, task, later}, runs, false},
		{"a long turn of another OpenCode", []message{later, later}, runs, false},
		{"a long turn of its own OpenCode", []message{later, later}, forgotten, true},
		{"its message is complete", []message{{id: "own", completed: 1}, task, later}, runs, true},
		{"a later call has its id", []message{own, task, {id: "later", calls: []toolCall{{id: "call"}}}}, runs, true},
	} {
		conn := &connection{dialect: transcribed{messages: c.messages, word: c.word}, leavesRequests: true}
		if got := conn.overtaken(t.Context(), ask{message: "own", call: "call"}, ""); got != c.want {
			t.Errorf("%s: dropped is %v, want %v", c.name, got, c.want)
		}
	}
}

// parallel is an OpenCode whose requests all belong to one message. It counts how often that is read.
type parallel struct {
	dialect
	asks  []ask
	reads atomic.Int32
}

func (d *parallel) survey(context.Context) (survey, error) {
	return survey{asks: d.asks, recent: []state.Session{{ID: "s"}}}, nil
}

func (d *parallel) message(context.Context, string, string) (message, error) {
	d.reads.Add(1)
	return message{text: "Writing them all"}, nil
}

func TestAListingReadsAMessageOnceForAllItsRequests(t *testing.T) {
	d := new(parallel)
	for i := range 10 {
		d.asks = append(d.asks, ask{message: "m", Request: state.Request{Source: fmt.Sprint(i), Session: "s", Kind: state.KindEdit}})
	}
	listing, err := newConnection(d, slog.New(slog.DiscardHandler)).List(t.Context(), nil)
	if err != nil || len(listing.Requests) != 10 || d.reads.Load() != 1 {
		t.Fatalf("listed %d requests with %d reads: %v", len(listing.Requests), d.reads.Load(), err)
	}
	for _, r := range listing.Requests {
		if r.Reason != "Writing them all" {
			t.Errorf("request %s has the reason %q", r.Source, r.Reason)
		}
	}
}
