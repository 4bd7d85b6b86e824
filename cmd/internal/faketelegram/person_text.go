package faketelegram

import (
	"net/url"
	"regexp"
	"strings"
)

// Formats sends text with formatting or hidden links, written here as Telegram's
// HTML. The bot gets them only as entities.
func (p Person) Formats(html string) Message {
	p.s.t.Helper()
	text, formats, err := parseHTML(html)
	if err != nil {
		p.s.t.Fatalf("%q: %v", html, err)
	}
	return p.post(Message{Text: text, Entities: formats}, object{})
}

// Quotes replies to one part of a message.
func (p Person) Quotes(to Message, part, text string) Message {
	p.s.t.Helper()
	before, _, found := strings.Cut(to.Text, part)
	if !found {
		p.s.t.Fatalf("%q is not in %v", part, to)
	}
	quote := object{"text": part, "position": units(before), "is_manual": true}
	return p.In(to.Topic).post(Message{Text: text, ReplyTo: to.ID}, object{"quote": quote})
}

// SaysRich sends a message that has blocks and no text. A block's text is a
// string, a styled piece such as {"type": "bold", "text": "this"}, or a list of them.
func (p Person) SaysRich(blocks ...map[string]any) Message {
	return p.post(Message{}, object{"rich_message": object{"blocks": blocks}})
}

// Pastes sends a text of any length, which a client splits into several messages.
func (p Person) Pastes(text string) (parts []Message) {
	start, size := 0, 0
	for at, r := range text {
		if size += units(string(r)); size > 4096 {
			parts = append(parts, p.Says(text[start:at]))
			start, size = at, units(string(r))
		}
	}
	return append(parts, p.Says(text[start:]))
}

var startParameter = regexp.MustCompile(`^[\w-]{1,64}$`)

// Opens follows a t.me link to the bot. With ?start it writes in the person's
// private chat, and with ?startgroup in the person's group.
func (p Person) Opens(link string) Message {
	p.s.t.Helper()
	address, err := url.Parse(link)
	if err != nil || address.Host != "t.me" || address.Path != "/"+p.s.bot.Name {
		p.s.t.Fatalf("%q is no link to @%s", link, p.s.bot.Name)
		return Message{}
	}
	command, parameter := "/start@"+p.s.bot.Name, address.Query().Get("startgroup")
	if !address.Query().Has("startgroup") {
		command, parameter, p.chat, p.topic = "/start", address.Query().Get("start"), p.user, 0
	}
	if startParameter.MatchString(parameter) {
		command += " " + parameter
	}
	return p.Says(command)
}
