package bridge_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// slowestCall is how long the faults can delay one call.
const slowestCall = 8 * time.Second

// former has the bot's messages that are now out of reach, and counts what people had sent by then.
type former struct {
	posts []*post
	heard int
}

func (s *simulation) everyPost() []*post { return slices.Concat(s.former.posts, s.chat.posts) }

// everMatching is matching, in every chat and from every bot that the machine has had.
func (s *simulation) everMatching(text string) []*post {
	return slices.DeleteFunc(s.everyPost(), func(p *post) bool { return !strings.Contains(p.first, text) })
}

// onItsWay reports whether the bridge may have yet to handle something from the chat. The world must stand still.
func (s *simulation) onItsWay(key string) bool {
	return slices.ContainsFunc(s.chat.unconfirmed, func(in state.Inbound) bool { return in.Key == key })
}

// reconfigure changes the settings, which a bridge that is down reads when it starts.
func (s *simulation) reconfigure(edit func(*config.Settings)) {
	if s.down {
		edit(&s.settings)
	} else {
		s.set(edit)
	}
}

// moveChat gives the machine another bot or another chat, whose messages are numbered from 1 again.
func (s *simulation) moveChat() {
	if s.neighbour != nil {
		return
	}
	newBot, wasDown := s.chance(0.5), s.chat.down
	s.note("the person moves to another chat or bot; a bot: %v", newBot)
	// The world has one chat at a time, which is out of reach until the old route's last call has ended.
	s.outage(true)
	s.reconfigure(func(settings *config.Settings) {
		if newBot {
			settings.TelegramToken = fmt.Sprint(100+s.count, ":next")
		} else {
			settings.Chat.Chat -= 10
		}
	})
	s.wait(slowestCall)
	s.judgeChat()
	s.do(func() {
		s.doubtLastPost()
		for _, in := range s.chat.unconfirmed {
			s.mayBeLost(in)
		}
		if newBot {
			s.chat.unconfirmed = nil
		}
		s.former = former{s.everyPost(), len(s.chat.heard)}
		s.chat.posts, s.chat.here = nil, s.settings.Chat
		s.chat.lastID.Store(0)
	})
	s.outage(wasDown)
}

// mayBeLost takes back what is expected of something that the bridge need not have heard.
func (s *simulation) mayBeLost(in state.Inbound) {
	for _, t := range s.tasks {
		t.cancelled = t.cancelled || strings.Contains(in.Text, t.text)
	}
	for _, a := range s.asks {
		a.pressed = a.pressed && (in.Kind != state.Pressed || !slices.ContainsFunc(s.chat.posts, func(p *post) bool { return p.id == in.Message && a.isCard(p) }))
	}
	if in.Key == s.muting.Key {
		s.muting.Text = ""
	}
}

func (s *simulation) toggleMute() {
	command := pick(s, "/kiro mute", "/kiro mute", "/kiro unmute")
	if s.chance(0.2) {
		s.note("%s is sent by a stranger", command)
		s.say(command, byStranger)
	} else {
		s.mute(command)
	}
}

// mute sends the owner's mute or unmute. Up to an unmute, the chat must have had no report of a turn that ended while it was muted.
func (s *simulation) mute(command string) {
	s.note("%s is sent", command)
	if command == "/kiro unmute" {
		s.wait(0)
		for i, r := range s.reports {
			if s.reports[i].muted = false; r.muted && len(s.everMatching(r.text)) > 0 {
				s.fail("%s was reported while the chat was muted", r.text)
			}
		}
	}
	s.muting = s.say(command)
}

func (s *simulation) surelyMuted() bool {
	return s.muting.Text == "/kiro mute" && !s.onItsWay(s.muting.Key)
}
