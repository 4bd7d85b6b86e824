package faketelegram

import (
	"regexp"
	"strings"
)

// Privacy turns on privacy mode, where a bot that is no admin gets only what is
// meant for it from a group. The bot is an admin in Forum alone. A group goes on
// hiding the rest after the mode is turned off, until Kick has added the bot again.
func (s *Server) Privacy(on bool) {
	s.change(func() {
		s.privacy = on
		for _, c := range s.chats {
			c.hides = c.hides || on && c.kind != "private" && !c.forum
		}
	})
}

// OtherBotPosts makes another bot the last one to have posted in a group, so that
// privacy mode gives commands without a name to that bot. Bots never see each other's messages.
func (s *Server) OtherBotPosts(chat int64) { s.change(func() { s.chats[chat].postedLast = false }) }

var leadingCommand = regexp.MustCompile(`^/\w+(?:@(\w+))?`)

// hears reports whether the bot gets a person's message. A plain mention does not pass privacy mode.
func (s *Server) hears(m *Message) bool {
	c, target := s.chats[m.Chat], s.find(m.Chat, m.ReplyTo)
	switch command := leadingCommand.FindStringSubmatch(m.Text); {
	case c.kicked:
		return false
	case !c.hides, target != nil && target.From == s.bot.ID:
		return true
	case command == nil:
		return false
	case command[1] == "":
		return c.postedLast
	default:
		return strings.EqualFold(command[1], s.bot.Name)
	}
}

func (s *Server) deliver(kind string, m *Message) {
	if s.hears(m) {
		s.push(kind, s.messageJSON(m, true))
	}
}
