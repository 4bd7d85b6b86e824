package botapi

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

type faults struct {
	outage, privacy, limited bool
	webhook                  string
	planned                  []fault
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
		refused = tooMany(1)
	} else if description == "" {
		refused.Description = http.StatusText(status)
	}
	s.plan(n, fault{method: method, refusal: refused})
}

// Hang leaves the next n calls of a method undone and unanswered.
func (s *Server) Hang(method string, n int) { s.plan(n, fault{method: method, hang: true}) }

// LoseReply carries out the next n calls of a method, and then cuts the connection.
func (s *Server) LoseReply(method string, n int) { s.plan(n, fault{method: method, lose: true}) }

// Redeliver hands over the latest update once more, confirmed or not.
func (s *Server) Redeliver() { s.change(func() { s.again = append(s.again, s.latest) }) }

// Renumber makes the next update's id lower, as may happen after a quiet week.
func (s *Server) Renumber() { s.change(func() { s.lastUpdate -= 1000 }) }

// Privacy turns on privacy mode, where a bot that is no admin gets only
// commands and replies from a group. The bot is an admin in Forum alone.
func (s *Server) Privacy(on bool) { s.change(func() { s.privacy = on }) }

// Webhook sets or clears a webhook, which is never called but stops getUpdates.
func (s *Server) Webhook(url string) { s.change(func() { s.webhook = url }) }

// Kick throws the bot out of a chat, or lets it back in.
func (s *Server) Kick(chat int64, out bool) { s.change(func() { s.chats[chat].kicked = out }) }

// Migrate upgrades a group to a supergroup, and returns its new id.
func (s *Server) Migrate(from int64) int64 {
	to := from - 1_000_000_000_000
	s.change(func() {
		s.chats[from].migrated, s.chats[to] = to, &chat{kind: "supergroup"}
		s.lastID++
		s.push("message", object{
			"message_id": s.lastID, "date": time.Now().Unix(), "chat": s.chatJSON(from), "from": userJSON(Owner), "migrate_to_chat_id": to,
		})
	})
	return to
}

// NewTopic makes a topic in Forum.
func (s *Server) NewTopic(name string) (id int64) {
	s.change(func() {
		s.lastID++
		id = s.lastID
		s.chats[Forum].topics[id] = &topic{name: name}
	})
	return id
}

// CloseTopic closes a topic of Forum.
func (s *Server) CloseTopic(id int64) { s.change(func() { s.chats[Forum].topics[id].closed = true }) }

// DeleteTopic deletes a topic of Forum.
func (s *Server) DeleteTopic(id int64) { s.change(func() { delete(s.chats[Forum].topics, id) }) }

// Delete removes a message, as an admin can.
func (s *Server) Delete(m Message) { s.change(func() { s.remove(m.Chat, m.ID) }) }

// RateLimit turns on 429s for sends and edits past 20 a minute in a group,
// or past a burst of 3 in a second in any chat.
func (s *Server) RateLimit(on bool) { s.change(func() { s.limited = on }) }

func (s *Server) pace(c *chat) *refusal {
	if !s.limited {
		return nil
	}
	wait := func(most int, in time.Duration) time.Duration {
		if len(c.sends) < most {
			return 0
		}
		return time.Until(c.sends[len(c.sends)-most].Add(in))
	}
	longest := wait(3, time.Second)
	if c.kind != "private" {
		longest = max(longest, wait(20, time.Minute))
	}
	if longest > 0 {
		s.calls[len(s.calls)-1].Limited = true
		return tooMany(int(longest/time.Second) + 1)
	}
	c.sends = append(c.sends, time.Now())
	return nil
}

func tooMany(seconds int) *refusal {
	return &refusal{
		Code: http.StatusTooManyRequests, Description: fmt.Sprintf("Too Many Requests: retry after %d", seconds),
		Parameters: object{"retry_after": seconds},
	}
}
