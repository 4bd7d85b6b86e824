package faketelegram

import (
	"fmt"
	"math"
	"net/http"
	"time"
)

type post struct {
	chat int64
	at   time.Time
}

// Pace turns on the limits on posting, past which Telegram answers 429: one
// message a second in a chat, 20 a minute in a group, and 30 a second in all.
// Telegram tolerates short bursts in a chat, so that limit is taken over 3 s.
// The limits are off at first, since most tests post faster than a person reads.
func (s *Server) Pace(on bool) { s.change(func() { s.paced, s.posts = on, nil }) }

// pace counts one post, or refuses it.
func (s *Server) pace(chat int64, now time.Time) *refusal {
	if !s.paced {
		return nil
	}
	wait := max(s.waitFor(now, chat, 4, 3*time.Second), s.waitFor(now, 0, 30, time.Second))
	if s.chats[chat].kind != "private" {
		wait = max(wait, s.waitFor(now, chat, 20, time.Minute))
	}
	if wait > 0 {
		return tooManyRequests(int(math.Ceil(wait.Seconds())))
	}
	s.posts = append(s.posts, post{chat, now})
	return nil
}

// waitFor is how long it takes until a period holds fewer than most posts to a chat, or to all for 0.
func (s *Server) waitFor(now time.Time, chat int64, most int, period time.Duration) time.Duration {
	for i := len(s.posts) - 1; i >= 0; i-- {
		if chat == 0 || s.posts[i].chat == chat {
			if most--; most == 0 {
				return period - now.Sub(s.posts[i].at)
			}
		}
	}
	return 0
}

func tooManyRequests(seconds int) *refusal {
	return &refusal{
		Code: http.StatusTooManyRequests, Description: fmt.Sprint("Too Many Requests: retry after ", seconds), Parameters: object{"retry_after": seconds},
	}
}
