package faketelegram

import (
	"fmt"
	"strings"
	"time"
)

// Message is one message in a chat, as it was when the driver returned it.
type Message struct {
	ID, Chat, Topic, From int64
	// Text is what a reader sees, and HTML is what the bot sent. With a File they are its caption.
	Text, HTML string
	Buttons    [][]Button
	Silent     bool
	ReplyTo    int64
	File       *File
	// Before holds the text that each edit replaced, oldest first.
	Before []string
	// At is when it arrived, and EditedAt when it last changed.
	At, EditedAt time.Time

	// extra holds the fields of a person's message that only some have.
	extra object
}

// Button is an inline button.
type Button struct {
	Label string `json:"text"`
	Data  string `json:"callback_data,omitempty"`
	URL   string `json:"url,omitempty"`
}

// File is a document, photo or voice note.
type File struct {
	Name, MIME string
	Data       []byte
}

// Has says whether the visible text holds all the parts.
func (m Message) Has(parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(m.Text, part) {
			return false
		}
	}
	return true
}

// Labels lists the buttons, row by row.
func (m Message) Labels() []string {
	var labels []string
	for _, row := range m.Buttons {
		for _, button := range row {
			labels = append(labels, button.Label)
		}
	}
	return labels
}

// String shows the message in a failure.
func (m Message) String() string {
	return fmt.Sprintf("#%d in %d:%d %q %q", m.ID, m.Chat, m.Topic, m.Text, m.Labels())
}

func (s *Server) find(chat, id int64) *Message {
	for i := len(s.messages) - 1; i >= 0; i-- {
		if m := s.messages[i]; m.ID == id && m.Chat == chat {
			return m
		}
	}
	return nil
}

func (s *Server) add(m *Message) {
	s.lastID++
	m.ID = s.lastID
	if m.At.IsZero() {
		m.At = time.Now()
	}
	s.messages = append(s.messages, m)
}

func userJSON(id int64) object {
	switch id {
	case BotID:
		return object{"id": id, "is_bot": true, "first_name": "Kiro", "username": BotName}
	case anonymousID:
		return object{"id": id, "is_bot": true, "first_name": "Group", "username": "GroupAnonymousBot"}
	case Owner:
		return object{"id": id, "is_bot": false, "first_name": "Owner", "username": "owner"}
	}
	return object{"id": id, "is_bot": false, "first_name": "Stranger"}
}

func (s *Server) chatJSON(id int64) object {
	c := s.chats[id]
	if c.kind == "private" {
		return object{"id": id, "type": c.kind, "first_name": userJSON(id)["first_name"]}
	}
	o := object{"id": id, "type": c.kind, "title": "Work"}
	if c.forum {
		o["is_forum"] = true
	}
	return o
}

// messageJSON is m as Telegram writes it. Only the outermost holds what it replies to.
func (s *Server) messageJSON(m *Message, outermost bool) object {
	o := object{"message_id": m.ID, "date": m.At.Unix(), "chat": s.chatJSON(m.Chat), "from": userJSON(m.From)}
	for key, value := range m.extra {
		o[key] = value
	}
	if m.File == nil {
		o["text"] = m.Text
		if marks := entities(m.Text); marks != nil {
			o["entities"] = marks
		}
	} else if m.Text != "" {
		o["caption"] = m.Text
	}
	if len(m.Buttons) > 0 {
		o["reply_markup"] = object{"inline_keyboard": m.Buttons}
	}
	if !m.EditedAt.IsZero() {
		o["edit_date"] = m.EditedAt.Unix()
	}
	target := s.find(m.Chat, m.ReplyTo)
	if m.Topic != 0 {
		o["message_thread_id"], o["is_topic_message"] = m.Topic, true
	} else if target != nil && s.chats[m.Chat].kind == "supergroup" {
		o["message_thread_id"] = target.ID
	}
	if outermost && target != nil {
		o["reply_to_message"] = s.messageJSON(target, false)
	} else if outermost && m.Topic != 0 {
		o["reply_to_message"] = object{
			"message_id": m.Topic, "message_thread_id": m.Topic, "is_topic_message": true, "date": m.At.Unix(),
			"chat": o["chat"], "from": userJSON(BotID), "forum_topic_created": object{"name": "Topic", "icon_color": 7322096},
		}
	}
	return o
}

func entities(text string) []object {
	var marks []object
	at := 0
	for _, word := range strings.Split(strings.ReplaceAll(text, "\n", " "), " ") {
		if at == 0 && strings.HasPrefix(word, "/") {
			marks = append(marks, object{"type": "bot_command", "offset": at, "length": units(word)})
		} else if strings.HasPrefix(word, "@") {
			marks = append(marks, object{"type": "mention", "offset": at, "length": units(word)})
		}
		at += units(word) + 1
	}
	return marks
}
