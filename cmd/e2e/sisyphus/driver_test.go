//go:build e2e

package sisyphus

import (
	"slices"
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestMain(m *testing.M) {
	defer rig.StopShared()
	m.Run()
}

// A story is one test's turn at the shared desk.
type story struct {
	*rig.Sisyphus
	t *testing.T
	// since is the id of the last message before this story.
	since int64
}

// begin opens a new session, once the story before has come to rest.
func begin(t *testing.T) story {
	t.Helper()
	s := story{Sisyphus: rig.SharedSisyphus(t), t: t}
	s.AtRest()
	s.Owner.Says("/kiro new")
	s.since = s.Telegram.Next("Opened a new session").ID
	return s
}

// sent lists the bot's messages in this story that hold all the parts.
func (s story) sent(parts ...string) []faketelegram.Message {
	return slices.DeleteFunc(s.Telegram.Sent(parts...), func(m faketelegram.Message) bool { return m.ID <= s.since })
}

// next waits for the first message in this story that holds all the parts.
func (s story) next(parts ...string) faketelegram.Message {
	s.t.Helper()
	rig.Eventually(s.t, "a message with "+parts[len(parts)-1], func() bool { return len(s.sent(parts...)) > 0 })
	return s.sent(parts...)[0]
}
