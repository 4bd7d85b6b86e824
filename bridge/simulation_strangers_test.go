package bridge_test

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// flood has a stranger send all kinds of things at once. Past the few that are listed, none may cause a write.
func (s *simulation) flood() {
	const listed = 10
	s.note("a stranger floods the chat")
	s.hasty = false
	send := func(count int) (handled bool) {
		for range count {
			s.pester()
		}
		return len(s.chat.unconfirmed) == 0
	}
	handled := send(listed)
	before := s.writes.Load()
	if send(listed); handled && s.writes.Load() != before {
		s.fail("a stranger's flood caused %d more writes", s.writes.Load()-before)
	}
}

func (s *simulation) pester() {
	how := pick(s, byStranger, byStranger, anonymous)
	withFile := func(in *state.Inbound) { in.Files = []state.File{{Name: "big.bin"}} }
	switch card, _ := s.anyCard(); {
	case s.chance(0.25):
		s.say(s.tag("spam"), how, withFile)
	case card == nil || s.chance(0.4):
		s.say(pick(s, "RUN", s.tag("spam"), "/kiro auto read", "/kiro new "+s.tag("spam")), how)
	case s.chance(0.5):
		card.reply("RUN", how)
	default:
		card.pressButton(card.offered[0], byStranger)
	}
}

// A removal has how far things had come once the colleague was no longer allowed, and the calls under way had ended.
type removal struct {
	heard   int
	replies map[*request]int
	prompts map[*session]int
}

func (s *simulation) removeColleague() {
	if s.removal != nil {
		return
	}
	s.note("the colleague is no longer allowed")
	s.reconfigure(func(settings *config.Settings) { settings.AllowedUsers = []int64{owner} })
	var underWay time.Duration
	if !s.down && s.faults.rate > 0 {
		underWay = 2 * slowestCall // A task may open a session first.
	}
	s.wait(underWay)
	s.removal = &removal{len(s.chat.heard), map[*request]int{}, map[*session]int{}}
	for _, r := range s.requests {
		s.removal.replies[r] = len(r.replies)
	}
	for _, in := range s.sessions {
		s.removal.prompts[in] = len(in.prompts)
	}
	for _, in := range s.chat.heard {
		if in.User != colleague {
			continue
		}
		s.mayBeLost(in)
		for _, a := range s.asks {
			a.disowned = a.disowned || a.answered
		}
	}
}

// judgeRemoval: no answer or task of a removed user's reaches OpenCode, though it was stored before.
func (s *simulation) judgeRemoval() {
	if s.removal == nil {
		return
	}
	for _, r := range s.requests {
		if slices.ContainsFunc(r.replies[s.removal.replies[r]:], func(a state.Answer) bool { return a.User == colleague }) {
			s.fail("%.7s got a removed user's answer", r.Command)
		}
	}
	for _, in := range s.sessions {
		for _, prompt := range in.prompts[s.removal.prompts[in]:] {
			if slices.ContainsFunc(s.chat.heard, func(sent state.Inbound) bool {
				return sent.User == colleague && strings.HasSuffix(sent.Text, prompt.Text)
			}) {
				s.fail("%s is a removed user's, and reached OpenCode", prompt.Text)
			}
		}
	}
}

// judgeChat: a stranger gets no reply and no download, and nor does what is said in another machine's topic.
func (s *simulation) judgeChat() {
	if s.chat.fetched > 0 {
		s.fail("%d of a stranger's files were fetched", s.chat.fetched)
	}
	for i, in := range s.chat.heard {
		removed := in.User == colleague && s.removal != nil && i >= s.removal.heard
		nextDoor := s.neighbour != nil && in.From == s.neighbour.chat.here && in.ReplyTo == 0
		ignored := i >= s.former.heard && in.Kind == state.Typed && (in.User == stranger || in.Anonymous || removed || nextDoor)
		if ignored && slices.ContainsFunc(s.chat.posts, func(p *post) bool { return p.ReplyTo == in.Message }) {
			s.fail("%s's message %d, %q, got a reply", in.Name, in.Message, in.Text)
		}
	}
}
