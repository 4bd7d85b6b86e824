// Package faketelegram is a fake of Telegram's Bot API that refuses what
// Telegram refuses, and a driver that plays the people in its chats.
//
//	tg := faketelegram.Start(t)
//	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
//	owner.Says("add a test")
//	card := tg.Next("🔴 RUN:")
//	owner.Presses(card, "RUN")
//	tg.WaitEdit(card, "✅")
package faketelegram

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"
)

// The bot that Start serves.
const (
	Token   = "7000000001:AAFakeBotTokenThatMustNeverLeak_0123"
	BotName = "kiro_test_bot"
	BotID   = int64(7000000001)
)

// The people and chats that exist at the start. A person's id is also their
// private chat with the bot.
const (
	Owner      = int64(1001)
	Stranger   = int64(2002)
	Group      = int64(-1001000000001)
	OtherGroup = int64(-1001000000002)
	Forum      = int64(-1001000000003)
	// BasicGroup is not a supergroup yet, so it can Migrate.
	BasicGroup = int64(-4000000004)
)

// T is the part of testing.TB that the driver needs.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Server is one Telegram.
type Server struct {
	// URL is the Bot API's base.
	URL string

	bot  Bot
	http *httptest.Server
	mu   sync.Mutex
	// changed is closed and replaced on every change, to wake all who wait.
	changed chan struct{}
	closed  bool
	t       T
	timeout time.Duration

	chats    map[int64]*chat
	messages []*Message
	taken    map[*Message]bool
	files    map[string]File
	presses  map[string]*Press
	menus    map[string][]Command
	calls    []Call
	lastID   int64
	queue
	faults
}

// Start serves on a free loopback port until t ends.
func Start(t T) *Server { return StartAs(t, Bot{ID: BotID, Name: BotName, Token: Token}) }

// StartAs is Start for another bot, with chats of its own.
func StartAs(t T, bot Bot) *Server {
	s := &Server{
		bot: bot, menus: map[string][]Command{}, t: t, timeout: 30 * time.Second, changed: make(chan struct{}),
		taken: map[*Message]bool{}, files: map[string]File{}, presses: map[string]*Press{},
		lastID: 100, queue: queue{lastUpdate: 5000},
	}
	s.resetChats()
	s.http = httptest.NewServer(s)
	s.URL = s.http.URL
	t.Cleanup(func() {
		s.change(func() { s.closed = true })
		s.http.Close()
	})
	return s
}

// Reset gives a shared server to a new test: no messages, calls or faults.
// Ids go on rising, since a running gateway remembers them.
func (s *Server) Reset(t T) {
	s.change(func() {
		s.t, s.messages, s.calls, s.faults = t, nil, nil, faults{}
		s.resetChats()
	})
}

// Patience sets how long the driver waits before it fails the test: 30 s at first.
func (s *Server) Patience(d time.Duration) { s.change(func() { s.timeout = d }) }

func (s *Server) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	s.wake()
}

func (s *Server) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// until waits for done, which runs under the lock that the caller holds.
func (s *Server) until(stop <-chan struct{}, limit time.Duration, done func() bool) bool {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for over := false; !done(); {
		if over || s.closed {
			return false
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-stop:
			over = true
		case <-timer.C:
			over = true
		}
		s.mu.Lock()
	}
	return true
}

type object = map[string]any

// refusal is the body of a failed call.
type refusal struct {
	OK          bool   `json:"ok"`
	Code        int    `json:"error_code"`
	Description string `json:"description"`
	Parameters  object `json:"parameters,omitempty"`
}

func badRequest(why string) *refusal {
	return &refusal{Code: http.StatusBadRequest, Description: "Bad Request: " + why}
}

// ServeHTTP answers one Bot API call or file download.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, download := strings.CutPrefix(r.URL.Path, "/file")
	token, method, _ := strings.Cut(strings.TrimPrefix(path, "/bot"), "/")
	if download {
		path, method = method, "download"
	}
	p, err := readParams(r)

	s.mu.Lock()
	s.calls = append(s.calls, Call{Method: method, Params: p.values, At: time.Now(), Proxied: r.URL.IsAbs() || r.Header.Get("Via") != ""})
	s.wake()
	if delay := s.delays[method]; delay > 0 {
		s.until(r.Context().Done(), delay, func() bool { return false })
	}
	var result any
	fault := s.nextFault(method)
	refused := fault.refusal
	switch {
	case fault.hang:
		s.until(r.Context().Done(), time.Hour, func() bool { return false })
	case s.outage, refused != nil:
	case token != s.bot.Token:
		refused = &refusal{Code: http.StatusUnauthorized, Description: "Unauthorized"}
	case err != nil:
		refused = badRequest("can't parse the request: " + err.Error())
	case download:
		result, refused = s.download(path)
	default:
		result, refused = s.call(r, method, p)
	}
	cut := s.outage || fault.hang || fault.lose
	s.wake()
	s.mu.Unlock()

	if cut {
		panic(http.ErrAbortHandler)
	}
	if data, ok := result.([]byte); ok {
		_, _ = w.Write(data)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if refused != nil {
		w.WriteHeader(refused.Code)
		_ = json.NewEncoder(w).Encode(refused)
		return
	}
	_ = json.NewEncoder(w).Encode(object{"ok": true, "result": result})
}
