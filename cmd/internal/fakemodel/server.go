// Package fakemodel is a fake language model: an OpenAI-compatible server
// that does what the lines of the user's last message say.
//
//	run COMMAND               a shell command
//	and run COMMAND           "and" puts any call in parallel with the one before
//	write PATH TEXT           \n in TEXT is a new line, here and in edit and say
//	edit PATH OLD => NEW      version 1 wants the file read first
//	read PATH
//	fetch URL
//	ask Colour? red|blue; Toppings? ham+egg     + allows several choices
//	subagent LINE then LINE
//	tool NAME JSON            any other tool; an MCP server's is SERVER_TOOL
//	say TEXT                  before a call, or as the last message
//	think TEXT
//	stream N                  N megabytes of text
//	hold NAME                 waits for Release(NAME)
//	fail STATUS MESSAGE       a 429 or 5xx is retried, and passes after Release("fail")
//	limit SECONDS MESSAGE     a 429 that says when to try again
//	finish REASON             such as length; with no say before it, the model is silent
//
// " ;; " also separates lines. Other lines are ignored, so a task can begin
// with a sentence, which becomes the session's title. When the lines run out
// the model says "Done."
package fakemodel

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Server is a running model.
type Server struct {
	// URL is the base of the API, ending in /v1.
	URL string

	mu       sync.Mutex
	requests []Request
	gates    map[string]chan struct{}
	scripts  map[string]string
	calls    int
	holding  atomic.Int64
	// pause and growth are set by Lifelike.
	pause, growth atomic.Int64
}

// Start runs a model until t ends.
func Start(t interface{ Cleanup(func()) }) *Server {
	s := &Server{gates: map[string]chan struct{}{}, scripts: map[string]string{}}
	mux := http.NewServeMux()
	mux.HandleFunc("/", s.complete)
	mux.HandleFunc("POST /v1/audio/transcriptions", s.transcribe)
	server := httptest.NewServer(mux)
	s.URL = server.URL + "/v1"
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return s
}

// Script makes a task that contains phrase run these lines, so that the task
// itself can read as a person would write it.
func (s *Server) Script(phrase string, lines ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts[phrase] = ""
	for _, l := range lines {
		s.scripts[phrase] += l + "\n"
	}
}

// Lifelike makes the model think before each step, and use so many more tokens with each step of a task.
func (s *Server) Lifelike(pause time.Duration, tokens int) {
	s.pause.Store(int64(pause))
	s.growth.Store(int64(tokens))
}

// Requests are all that the model was sent, oldest first, but for requests for a title.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Release lets every "hold name" go on, now and later.
func (s *Server) Release(name string) {
	gate := s.gate(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !released(gate) {
		close(gate)
	}
}

// Holding counts the callers that wait at a "hold" and have not hung up.
func (s *Server) Holding() int { return int(s.holding.Load()) }

// hold reports whether it was released before the caller hung up.
func (s *Server) hold(ctx context.Context, name string) bool {
	s.holding.Add(1)
	defer s.holding.Add(-1)
	select {
	case <-s.gate(name):
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *Server) gate(name string) chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gates[name] == nil {
		s.gates[name] = make(chan struct{})
	}
	return s.gates[name]
}

func released(gate chan struct{}) bool {
	select {
	case <-gate:
		return true
	default:
		return false
	}
}
