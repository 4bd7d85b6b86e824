package telegram

import (
	"strings"

	"kirohook/bridge/state"
)

// Localize gives an inbound the address that the settings use and its text
// without the bot's name. It returns false for a command to another bot.
func (b *Bot) Localize(in *state.Inbound) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	in.Route = b.route
	if b.moved != 0 && in.From.Chat == b.moved {
		in.From.Chat = b.chat.Chat
	}
	if in.From.Topic <= GeneralTopic {
		in.From.Topic = 0
		if in.From.Chat == b.chat.Chat && b.chat.Topic == GeneralTopic {
			in.From.Topic = GeneralTopic
		}
	}
	in.Data = strings.TrimPrefix(in.Data, namespace)
	in.Anonymous = in.Anonymous || isPlaceholder(in.User)
	if in.Kind != state.Typed {
		return true
	}
	var ours bool
	in.Text, ours = withoutName(in.Text, b.me.Username)
	in.Markdown, _ = withoutName(in.Markdown, b.me.Username)
	return ours
}

// isPlaceholder knows the users that Telegram names as the sender for
// anonymous admins, for channels and for a linked channel's posts.
func isPlaceholder(user int64) bool {
	return user == 1087968824 || user == 136817688 || user == 777000
}

// withoutName drops "@name " from the start of a text and "@name" from a
// command. While the name is unknown, any bot's is taken for it.
func withoutName(text, name string) (_ string, ours bool) {
	isBot := func(word string) bool { return strings.HasSuffix(strings.ToLower(word), "bot") }
	isOurs := func(word string) bool {
		return strings.EqualFold(word, name) && name != "" || name == "" && isBot(word)
	}
	if after, ok := strings.CutPrefix(text, "@"); ok {
		if word, rest := cutName(after); isOurs(word) {
			text = strings.TrimLeft(rest, " \n\u3000,:，：")
		}
	}
	if after, ok := strings.CutPrefix(text, "/"); ok {
		command, rest := cutName(after)
		if after, ok = strings.CutPrefix(rest, "@"); ok {
			word, rest := cutName(after)
			if isOurs(word) {
				return "/" + command + rest, true
			}
			return text, !isBot(word)
		}
	}
	return text, true
}

func cutName(text string) (name, rest string) {
	rest = strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	return text[:len(text)-len(rest)], rest
}
