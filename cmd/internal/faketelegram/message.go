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
	// Entities are its formatting, and the links that Telegram made by itself.
	Entities []Entity
	Buttons  [][]Button
	// Reaction is the emoji that the bot has put on it.
	Reaction string
	Silent   bool
	ReplyTo  int64
	File     *File
	// Photo says that the bot sent File as a picture.
	Photo bool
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
	Style string `json:"style,omitempty"`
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
	if m.From == s.bot.ID {
		s.chats[m.Chat].postedLast = true
	}
}

func (s *Server) userJSON(id int64) object {
	switch id {
	case s.bot.ID:
		return object{"id": id, "is_bot": true, "first_name": "Kiro", "username": s.bot.Name}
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
		return object{"id": id, "type": c.kind, "first_name": s.userJSON(id)["first_name"]}
	}
	o := object{"id": id, "type": c.kind, "title": "Work"}
	if c.forum {
		o["is_forum"] = true
	}
	return o
}

// messageJSON is m as Telegram writes it. Only the outermost holds what it replies to.
func (s *Server) messageJSON(m *Message, outermost bool) object {
	o := object{"message_id": m.ID, "date": m.At.Unix(), "chat": s.chatJSON(m.Chat), "from": s.userJSON(m.From)}
	for key, value := range m.extra {
		o[key] = value
	}
	text, entities := "text", "entities"
	if m.File != nil {
		text, entities = "caption", "caption_entities"
	}
	if m.Text != "" {
		o[text] = m.Text
	}
	if len(m.Entities) > 0 {
		o[entities] = m.Entities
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
	} else if outermost && m.Topic != 0 && s.chats[m.Chat].forum {
		o["reply_to_message"] = object{
			"message_id": m.Topic, "message_thread_id": m.Topic, "is_topic_message": true, "date": m.At.Unix(),
			"chat": o["chat"], "from": s.userJSON(s.bot.ID), "forum_topic_created": object{"name": "Topic", "icon_color": 7322096},
		}
	}
	return o
}
