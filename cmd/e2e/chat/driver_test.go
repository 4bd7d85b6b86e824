//go:build e2e

package chat

import (
	"slices"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestMain(m *testing.M) {
	defer rig.StopShared()
	m.Run()
}

// A story is a desk, with the steps that these tests share.
type story struct {
	*rig.Desk
	t *testing.T
	// since is the id of the last message before this story, if it follows another in the same chat.
	since int64
}

// withBot is a desk with a bot of its own, a bridge, and an OpenCode in the project "shop".
func withBot(t *testing.T, version string) (story, *rig.Pane) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	s.Serve()
	pane := s.OpenCode(version, "shop")
	s.Connected(1)
	return s, pane
}

// inNewSession begins another story at the same desk, in a session of its own.
func (s story) inNewSession() story {
	s.t.Helper()
	s.AtRest()
	s.Owner.Says("/kiro new")
	s.since = s.Telegram.Next("Opened a new session").ID
	return s
}

// afterwards begins another story in the same session.
func (s story) afterwards() story {
	s.t.Helper()
	s.AtRest()
	for _, m := range s.Telegram.Sent() {
		s.since = m.ID
	}
	return s
}

// sent lists the bot's messages in this story that hold all the parts.
func (s story) sent(parts ...string) []faketelegram.Message {
	return slices.DeleteFunc(s.Telegram.Sent(parts...), func(m faketelegram.Message) bool { return m.ID <= s.since })
}

// answerNextCard presses the button of the next card for a command, and waits for the card to say the outcome.
func (s story) answerNextCard(command, label, outcome string) faketelegram.Message {
	s.t.Helper()
	card := s.Telegram.Next("🔴 RUN:", command)
	s.Owner.Presses(card, label)
	return s.waitSettled(card, outcome)
}

func (s story) waitSettled(card faketelegram.Message, outcome ...string) faketelegram.Message {
	s.t.Helper()
	edited := s.Telegram.WaitEdit(card, outcome...)
	if len(edited.Buttons) > 0 {
		s.t.Fatalf("a settled card has buttons: %v", edited)
	}
	return edited
}

func (s story) wantText(m faketelegram.Message, want string) {
	s.t.Helper()
	if m.Text != want {
		s.t.Fatalf("the chat shows\n%s\nwant\n%s", m.Text, want)
	}
}

// wantCounts checks, once all is at rest, how many messages hold each text.
func (s story) wantCounts(want map[string]int) {
	s.t.Helper()
	s.AtRest()
	for text, n := range want {
		if got := s.sent(text); len(got) != n {
			s.t.Errorf("%d messages hold %q, want %d", len(got), text, n)
		}
	}
}

// waitIgnored waits until the bridge has received and ignored n things.
func (s story) waitIgnored(n int) {
	s.t.Helper()
	var ignored []state.Delivery
	defer func() {
		if len(ignored) != n {
			s.t.Errorf("%d things were ignored, want %d: %+v", len(ignored), n, ignored)
		}
	}()
	s.Until("what was sent to be ignored", func(now state.Status) bool {
		ignored = slices.DeleteFunc(now.Received, func(d state.Delivery) bool { return d.State != state.DeliveryDropped })
		return len(ignored) >= n
	})
}

// waitUntilBareAnswerCounts waits until a card is old enough for a bare RUN. The rule
// asks for 2 s, and Telegram rounds a message's time down to whole seconds.
func waitUntilBareAnswerCounts(card faketelegram.Message) {
	time.Sleep(time.Until(card.At.Add(4 * time.Second)))
}

// pressAfterPause presses a key in the dashboard after a pause. The dashboard ignores
// an answer that follows other keys or a new request too closely.
func pressAfterPause(pane *rig.Pane, key string) {
	time.Sleep(time.Second)
	pane.Press(key)
}
