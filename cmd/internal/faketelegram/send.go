package faketelegram

import (
	"reflect"
	"slices"
	"strings"
	"time"
)

func (s *Server) send(chat int64, method string, p params) (any, *refusal) {
	m, refused := s.compose(chat, strings.ToLower(strings.TrimPrefix(method, "send")), p)
	if refused != nil {
		return nil, refused
	}
	s.add(m)
	return s.messageJSON(m, true), nil
}

// compose reads a new message, whose kind is "message" or the field that holds its file.
func (s *Server) compose(chat int64, kind string, p params) (*Message, *refusal) {
	m := &Message{Chat: chat, From: s.bot.ID, Topic: p.number("message_thread_id"), Silent: p.values["disable_notification"] == "true"}
	if t := s.chats[chat].topics[m.Topic]; m.Topic != 0 && t == nil {
		return nil, badRequest("message thread not found")
	} else if t != nil && t.closed {
		return nil, badRequest("TOPIC_CLOSED")
	}
	if kind != "message" {
		if refused := m.readFile(kind, p); refused != nil {
			return nil, refused
		}
	}
	for _, refused := range []*refusal{m.readText(p), m.readButtons(p), s.readReply(m, p)} {
		if refused != nil {
			return nil, refused
		}
	}
	return m, nil
}

func (s *Server) edit(chat int64, method string, p params) (any, *refusal) {
	old := s.find(chat, p.number("message_id"))
	switch {
	case old == nil:
		return nil, badRequest("message to edit not found")
	case old.From != s.bot.ID:
		return nil, badRequest("message can't be edited")
	case method == "editMessageText" && old.File != nil:
		return nil, badRequest("there is no text in the message to edit")
	case method == "editMessageCaption" && old.File == nil:
		return nil, badRequest("there is no caption in the message to edit")
	}
	m := *old
	if method != "editMessageReplyMarkup" {
		if refused := m.readText(p); refused != nil {
			refused.Description = strings.Replace(refused.Description, "message is too long", "MESSAGE_TOO_LONG", 1)
			return nil, refused
		}
	}
	if refused := m.readButtons(p); refused != nil {
		return nil, refused
	}
	if m.Text == old.Text && slices.Equal(m.Entities, old.Entities) && reflect.DeepEqual(m.Buttons, old.Buttons) {
		return nil, badRequest("message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message")
	}
	m.Before, m.EditedAt = append(slices.Clone(old.Before), old.Text), time.Now()
	*old = m
	return s.messageJSON(old, true), nil
}

func (m *Message) readText(p params) *refusal {
	m.HTML = p.values["text"]
	entities := "entities"
	if m.File != nil {
		m.HTML, entities = p.values["caption"], "caption_entities"
	}
	var formats []Entity
	var err error
	switch strings.ToLower(p.values["parse_mode"]) {
	case "":
		if m.Text = m.HTML; !p.decode(entities, &formats) {
			return badRequest("can't parse entities JSON object")
		}
	case "html":
		m.Text, formats, err = parseHTML(m.HTML)
	default:
		return badRequest("unsupported parse_mode")
	}
	if err == nil && m.File == nil {
		err = checkText(m.HTML, m.Text)
	}
	if err != nil {
		return badRequest(err.Error())
	}
	if m.File != nil && units(m.Text) > 1024 {
		return badRequest("message caption is too long")
	}
	m.setText(m.Text, formats)
	return nil
}

func (m *Message) readButtons(p params) *refusal {
	var markup struct {
		Rows [][]Button `json:"inline_keyboard"`
	}
	if !p.decode("reply_markup", &markup) {
		return badRequest("can't parse reply keyboard markup JSON object")
	}
	m.Buttons = nil
	for _, row := range markup.Rows {
		for _, button := range row {
			switch {
			case button.Label == "", button.Data == "" && button.URL == "":
				return badRequest("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
			case len(button.Data) > 64:
				return badRequest("BUTTON_DATA_INVALID")
			case !slices.Contains([]string{"", "primary", "success", "danger"}, button.Style):
				return badRequest("can't parse inline keyboard button: invalid button style specified")
			}
		}
		if len(row) > 0 {
			m.Buttons = append(m.Buttons, row)
		}
	}
	if len(m.Labels()) > 100 {
		return badRequest("reply markup is too long")
	}
	return nil
}

func (s *Server) readReply(m *Message, p params) *refusal {
	reply := struct {
		ID     int64 `json:"message_id"`
		Anyway bool  `json:"allow_sending_without_reply"`
		Chat   int64 `json:"chat_id"`
	}{p.number("reply_to_message_id"), p.values["allow_sending_without_reply"] == "true", m.Chat}
	if !p.decode("reply_parameters", &reply) {
		return badRequest("can't parse reply parameters JSON object")
	}
	if target := s.find(reply.Chat, reply.ID); target != nil && reply.Chat == m.Chat {
		m.ReplyTo = reply.ID
	} else if target == nil && reply.ID != 0 && (!reply.Anyway || reply.Chat != m.Chat) {
		return badRequest("message to be replied not found")
	}
	return nil
}

func (s *Server) remove(chat, id int64) bool {
	m := s.find(chat, id)
	s.messages = slices.DeleteFunc(s.messages, func(other *Message) bool { return other == m })
	return m != nil
}
