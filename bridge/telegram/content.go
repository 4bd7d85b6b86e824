package telegram

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// origin is where a forward, or a message that is quoted from another chat, came from.
type origin struct {
	User       user                   `json:"sender_user"`
	HiddenUser string                 `json:"sender_user_name"`
	SenderChat struct{ Title string } `json:"sender_chat"`
	Channel    struct{ Title string } `json:"chat"`
}

func (o *origin) name() string {
	if o == nil {
		return ""
	}
	return cmp.Or(o.User.name(), o.HiddenUser, o.SenderChat.Title, o.Channel.Title)
}

// texts is a message's words as a reader sees them, and as Markdown.
func (m *message) texts() (plain, formatted string) {
	if plain = cmp.Or(m.Text, m.Caption); plain == "" {
		return rich{}.blocks(m.Rich), rich{asMarkdown: true}.blocks(m.Rich)
	}
	return plain, markdown(plain, slices.Concat(m.Entities, m.CaptionEntities))
}

// forwarded counts an inline bot's words too, which are no more the sender's own
// than a forward's. Before Bot API 7 a forward has only its date.
func (m *message) forwarded() bool { return m.Forward != nil || m.ForwardDate != 0 || m.ViaBot != nil }

// writer names whose words a message holds.
func (m *message) writer() string {
	switch {
	case m.ViaBot != nil && m.Forward == nil:
		return m.ViaBot.name()
	case m.forwarded():
		return m.Forward.name()
	case m.SenderChat != nil:
		return m.SenderChat.Title
	}
	return m.From.name()
}

// repliedTo is nil for a topic's opening message, which Telegram gives as the reply of all that have none.
func (m *message) repliedTo() *message {
	if to := m.ReplyTo; to != nil && to.TopicCreated == nil && to.ID != m.address().Topic {
		return to
	}
	return nil
}

// quote is what a message replies to or quotes, or nil.
func (m *message) quote() *state.Quote {
	var q state.Quote
	if to := m.repliedTo(); to != nil {
		_, q.Text = to.texts()
		if q.Author = to.writer(); !to.forwarded() {
			q.User = to.author()
		}
	} else if m.External != nil {
		q.Author = m.External.Origin.name()
	}
	if m.Quote != nil {
		q.Text, q.Part = markdown(m.Quote.Text, m.Quote.Entities), true
	}
	if q == (state.Quote{}) {
		return nil
	}
	return &q
}

// quotedFile is the picture or file that a message points at. A bot's own came from us, and is not fetched back.
func (m *message) quotedFile() *attachment {
	if to := m.repliedTo(); to != nil && !to.From.IsBot && m.Quote == nil && to.Voice == nil && to.VideoNote == nil {
		return to.attachment()
	}
	return nil
}

// isService tells Telegram's own notes, such as that a message was pinned, by the names of
// their fields. Any other message is from a person, even if it is of a kind that is new.
func isService(update json.RawMessage) bool {
	var u struct{ Message map[string]json.RawMessage }
	_ = json.Unmarshal(update, &u) // The caller has read it once already.
	starts := strings.Fields("new_chat_ left_chat_ delete_chat_ migrate_ pinned_ forum_topic_ general_forum_ video_chat_ chat_owner_ suggested_post_ checklist_tasks_ poll_option_")
	ends := strings.Fields("_created _changed _added _set _shared _allowed _triggered _completed _payment _website")
	for name := range u.Message {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) }) ||
			slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, end) }) {
			return true
		}
	}
	return false
}
