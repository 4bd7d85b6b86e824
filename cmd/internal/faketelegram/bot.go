package faketelegram

import (
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"
)

// Bot is the identity of a server's one bot.
type Bot struct {
	ID          int64
	Name, Token string
}

// OtherBot is a second bot, for StartAs. Its server numbers messages by itself,
// as each bot does in a private chat.
var OtherBot = Bot{ID: 7000000002, Name: "other_test_bot", Token: "7000000002:AAOtherFakeTokenThatMustNeverLeak_1"}

// Command is an entry of the bot's command menu.
type Command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}

var commandName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

// menuKey names one menu, since a bot has one for each scope and language.
func menuKey(p params) string {
	var scope struct {
		Type string
		Chat any `json:"chat_id"`
	}
	if p.decode("scope", &scope); scope.Type == "default" {
		scope.Type = ""
	}
	return fmt.Sprint(scope, p.values["language_code"])
}

func (s *Server) setMenu(p params) (any, *refusal) {
	var menu []Command
	if !p.decode("commands", &menu) {
		return nil, badRequest("can't parse commands JSON object")
	} else if len(menu) > 100 {
		return nil, badRequest("BOT_COMMANDS_TOO_MUCH")
	}
	for _, command := range menu {
		if !commandName.MatchString(command.Name) {
			return nil, badRequest("BOT_COMMAND_INVALID")
		} else if n := utf8.RuneCountInString(command.Description); n < 1 || n > 256 {
			return nil, badRequest("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	s.menus[menuKey(p)] = menu
	return true, nil
}

// Menu gives the bot's default command menu.
func (s *Server) Menu() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.menus[menuKey(params{})])
}

func (s *Server) react(chat int64, p params) (any, *refusal) {
	var reactions []struct{ Emoji string }
	m := s.find(chat, p.number("message_id"))
	switch {
	case !p.decode("reaction", &reactions):
		return nil, badRequest("can't parse reaction types JSON object")
	case m == nil:
		return nil, badRequest("message to react not found")
	case len(reactions) > 1:
		return nil, badRequest("REACTIONS_TOO_MANY")
	}
	if m.Reaction = ""; len(reactions) == 1 {
		m.Reaction = reactions[0].Emoji
	}
	return true, nil
}

// WaitReaction waits until the bot has reacted to a message, and gives the emoji.
func (s *Server) WaitReaction(to Message) (emoji string) {
	s.t.Helper()
	s.await(fmt.Sprintf("a reaction to #%d", to.ID), func() bool {
		if m := s.find(to.Chat, to.ID); m != nil {
			emoji = m.Reaction
		}
		return emoji != ""
	})
	return emoji
}
