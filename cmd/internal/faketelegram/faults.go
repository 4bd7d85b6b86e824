package faketelegram

import (
	"net/http"
	"slices"
	"time"
)

type faults struct {
	outage, privacy, paced bool
	posts                  []post
	delays                 map[string]time.Duration
	webhook                string
	planned                []fault
}

type fault struct {
	method     string
	refusal    *refusal
	hang, lose bool
}

func (f *faults) nextFault(method string) fault {
	i := slices.IndexFunc(f.planned, func(planned fault) bool { return planned.method == method })
	if i < 0 || f.outage {
		return fault{}
	}
	next := f.planned[i]
	f.planned = slices.Delete(f.planned, i, i+1)
	return next
}

func (s *Server) plan(n int, f fault) {
	s.change(func() { s.planned = append(s.planned, slices.Repeat([]fault{f}, n)...) })
}

// Outage cuts every call, waiting polls too, until it is turned off.
func (s *Server) Outage(on bool) { s.change(func() { s.outage = on }) }

// Fail answers the next n calls of a method, such as "sendMessage" or
// "download", with a status. An empty description is the status's own.
func (s *Server) Fail(method string, n, status int, description string) {
	refused := &refusal{Code: status, Description: description}
	if status == http.StatusTooManyRequests {
		refused = tooManyRequests(1)
	} else if description == "" {
		refused.Description = http.StatusText(status)
	}
	s.plan(n, fault{method: method, refusal: refused})
}

// Hang leaves the next n calls of a method undone and unanswered.
func (s *Server) Hang(method string, n int) { s.plan(n, fault{method: method, hang: true}) }

// Slow makes each call of a method wait before it is carried out.
func (s *Server) Slow(method string, by time.Duration) {
	s.change(func() {
		if s.delays == nil {
			s.delays = map[string]time.Duration{}
		}
		s.delays[method] = by
	})
}

// LoseReply carries out the next n calls of a method, and then cuts the connection.
func (s *Server) LoseReply(method string, n int) { s.plan(n, fault{method: method, lose: true}) }

// Redeliver hands over the latest update once more, confirmed or not.
func (s *Server) Redeliver() { s.change(func() { s.again = append(s.again, s.latest) }) }

// Renumber makes the next update's id lower, as may happen after a quiet week.
func (s *Server) Renumber() { s.change(func() { s.lastUpdate -= 1000 }) }

// Webhook sets or clears a webhook, which is never called but stops getUpdates.
func (s *Server) Webhook(url string) { s.change(func() { s.webhook = url }) }
