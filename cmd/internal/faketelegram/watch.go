package faketelegram

import (
	"fmt"
	"strings"
	"time"
)

// Call is one request that the bot made.
type Call struct {
	// Method is "download" for a file's bytes.
	Method string
	Params map[string]string
	At     time.Time
	// Proxied says that it came through a proxy.
	Proxied bool
}

// Calls lists the bot's calls of a method, or of all for "".
func (s *Server) Calls(method string) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.callsOf(method)
}

func (s *Server) callsOf(method string) (calls []Call) {
	for _, call := range s.calls {
		if method == "" || call.Method == method {
			calls = append(calls, call)
		}
	}
	return calls
}

// Sent lists the bot's messages that now hold all the parts, oldest first.
func (s *Server) Sent(parts ...string) (sent []Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.messages {
		if m.From == s.bot.ID && m.Has(parts...) {
			sent = append(sent, *m)
		}
	}
	return sent
}

// Topics gives the names of Forum's topics by id.
func (s *Server) Topics() map[int64]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	names := map[int64]string{}
	for id, t := range s.chats[Forum].topics {
		names[id] = t.name
	}
	return names
}

// Next waits for a message of the bot's that holds all the parts, and that
// Next has not returned before.
func (s *Server) Next(parts ...string) Message {
	s.t.Helper()
	return s.waitMessage(fmt.Sprintf("a new message with %q", parts), func(m *Message) bool {
		if s.taken[m] || !m.Has(parts...) {
			return false
		}
		s.taken[m] = true
		return true
	})
}

// Wait waits until any message of the bot's holds all the parts.
func (s *Server) Wait(parts ...string) Message {
	s.t.Helper()
	return s.WaitFor(fmt.Sprintf("a message with %q", parts), func(m Message) bool { return m.Has(parts...) })
}

// WaitEdit waits until old has been edited again and holds all the parts.
func (s *Server) WaitEdit(old Message, parts ...string) Message {
	s.t.Helper()
	return s.WaitFor(fmt.Sprintf("an edit of #%d to %q", old.ID, parts), func(m Message) bool {
		return m.ID == old.ID && len(m.Before) > len(old.Before) && m.Has(parts...)
	})
}

// WaitFor waits for a message of the bot's that matches. The function test
// runs under the server's lock, so it must not call the server.
func (s *Server) WaitFor(what string, test func(Message) bool) Message {
	s.t.Helper()
	return s.waitMessage(what, func(m *Message) bool { return test(*m) })
}

// WaitCalls waits until the bot has called a method n times in all.
func (s *Server) WaitCalls(method string, n int) {
	s.t.Helper()
	s.await(fmt.Sprintf("call %d of %s", n, method), func() bool { return len(s.callsOf(method)) >= n })
}

// WaitIdle waits until the bot has confirmed every update and polls for more.
func (s *Server) WaitIdle() {
	s.t.Helper()
	s.await("the bot to confirm every update", s.idle)
}

// Idle says whether the bot has confirmed every update and polls for more.
func (s *Server) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.idle()
}

func (s *Server) idle() bool { return s.waiting > 0 && len(s.updates)+len(s.again) == 0 }

// Transcript is all that was said, one message a line.
func (s *Server) Transcript() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lines strings.Builder
	for _, m := range s.messages {
		fmt.Fprintf(&lines, "%s: %v\n", s.userJSON(m.From)["first_name"], m)
	}
	return lines.String()
}

func (s *Server) waitMessage(what string, test func(*Message) bool) (found Message) {
	s.t.Helper()
	s.await(what, func() bool {
		for _, m := range s.messages {
			if m.From == s.bot.ID && test(m) {
				found = *m
				return true
			}
		}
		return false
	})
	return found
}

func (s *Server) await(what string, done func() bool) {
	s.t.Helper()
	s.mu.Lock()
	ok := s.until(nil, s.timeout, done)
	s.mu.Unlock()
	if !ok {
		s.t.Fatalf("Telegram waited in vain for %s. The chats hold:\n%s", what, s.Transcript())
	}
}
