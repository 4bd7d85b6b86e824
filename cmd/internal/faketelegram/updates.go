package faketelegram

import (
	"net/http"
	"slices"
	"time"
)

// Telegram keeps a button press and a message this long for the bot.
const (
	pressLife   = 150 * time.Second
	messageLife = 24 * time.Hour
)

type update struct {
	id   int64
	kind string
	body object
	at   time.Time
}

// queue holds what the bot has not confirmed yet.
type queue struct {
	updates    []update
	lastUpdate int64
	latest     update
	again      []update
	allowed    []string
	// polls counts calls of getUpdates, so that a waiting one sees a newer one.
	polls   int
	waiting int
}

func (q *queue) push(kind string, body object) {
	if len(q.allowed) > 0 && !slices.Contains(q.allowed, kind) {
		return
	}
	q.lastUpdate++
	q.latest = update{q.lastUpdate, kind, body, time.Now()}
	q.updates = append(q.updates, q.latest)
}

func (s *Server) getUpdates(r *http.Request, p params) (any, *refusal) {
	if s.webhook != "" {
		return nil, conflict("can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first")
	}
	p.decode("allowed_updates", &s.allowed)
	offset := p.number("offset")
	if offset < 0 {
		s.updates = s.updates[max(0, len(s.updates)+int(offset)):]
	}
	s.updates = slices.DeleteFunc(s.updates, func(u update) bool {
		return u.id < offset || time.Since(u.at) > messageLife || u.kind == "callback_query" && time.Since(u.at) > pressLife
	})
	s.polls++
	mine := s.polls
	s.waiting++
	s.wake()
	s.until(r.Context().Done(), time.Duration(min(p.number("timeout"), 50))*time.Second, func() bool {
		return len(s.updates)+len(s.again) > 0 || s.polls != mine || s.outage
	})
	s.waiting--
	if s.polls != mine {
		return nil, conflict("terminated by other getUpdates request; make sure that only one bot instance is running")
	}
	limit := int(p.number("limit"))
	if limit < 1 || limit > 100 {
		limit = 100
	}
	result := []object{}
	for _, u := range slices.Concat(s.again, s.updates) {
		if len(result) < limit {
			result = append(result, object{"update_id": u.id, u.kind: u.body})
		}
	}
	s.again = nil
	return result, nil
}

func conflict(why string) *refusal {
	return &refusal{Code: http.StatusConflict, Description: "Conflict: " + why}
}

// Age makes the updates that wait for the bot older.
func (s *Server) Age(by time.Duration) {
	s.change(func() {
		for i := range s.updates {
			s.updates[i].at = s.updates[i].at.Add(-by)
		}
	})
}
