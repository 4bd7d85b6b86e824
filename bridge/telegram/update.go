package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// linger is how long a forward may take to follow the comment that was sent with it.
const linger = time.Second

type update struct {
	ID      int64    `json:"update_id"`
	Message *message `json:"message"`
	Edited  *message `json:"edited_message"`
	Press   *struct {
		ID      string   `json:"id"`
		From    user     `json:"from"`
		Message *message `json:"message"`
		Data    string   `json:"data"`
	} `json:"callback_query"`
	// service says that Message is a note of Telegram's own.
	service bool
}

type user struct {
	ID        int64  `json:"id"`
	FirstName string `json:"first_name"`
	LastName  string `json:"last_name"`
	Username  string `json:"username"`
	IsBot     bool   `json:"is_bot"`
	ReadsAll  bool   `json:"can_read_all_group_messages"`
}

type message struct {
	ID           int64                   `json:"message_id"`
	Thread       int64                   `json:"message_thread_id"`
	InTopic      bool                    `json:"is_topic_message"`
	From         user                    `json:"from"`
	Chat         struct{ ID int64 }      `json:"chat"`
	SenderChat   *struct{ Title string } `json:"sender_chat"`
	Date         int64                   `json:"date"`
	EditDate     int64                   `json:"edit_date"`
	Forward      *origin                 `json:"forward_origin"`
	ForwardDate  int64                   `json:"forward_date"`
	ViaBot       *user                   `json:"via_bot"`
	ReplyTo      *message                `json:"reply_to_message"`
	TopicCreated *struct{}               `json:"forum_topic_created"`
	Album        string                  `json:"media_group_id"`
	Text         string                  `json:"text"`
	Caption      string                  `json:"caption"`
	Photo        []attachment            `json:"photo"`
	Document     *attachment             `json:"document"`
	Video        *attachment             `json:"video"`
	Audio        *attachment             `json:"audio"`
	Voice        *attachment             `json:"voice"`
	VideoNote    *attachment             `json:"video_note"`
	Sticker      *struct{ Emoji string } `json:"sticker"`
	MigrateTo    int64                   `json:"migrate_to_chat_id"`
	MigrateFrom  int64                   `json:"migrate_from_chat_id"`

	Entities        []entity `json:"entities"`
	CaptionEntities []entity `json:"caption_entities"`
	Rich            any      `json:"rich_message"`

	// External is a message of another chat that this one replies to, and Quote the part that it picks out.
	External *struct{ Origin *origin } `json:"external_reply"`
	Quote    *struct {
		Text     string
		Entities []entity
	} `json:"quote"`
}

type attachment struct {
	ID   string `json:"file_id"`
	Name string `json:"file_name"`
	MIME string `json:"mime_type"`
	Size int64  `json:"file_size"`
}

// readUpdate keeps only the id of an update that it cannot read whole: with a
// field missing, a forward could pass for the sender's own words.
func readUpdate(raw json.RawMessage) (update, error) {
	var u update
	if err := json.Unmarshal(raw, &u); err != nil {
		return update{ID: u.ID}, err
	}
	u.service = u.Message != nil && u.Message.Text == "" && isService(raw)
	return u, nil
}

// inbound has no Kind for an update that is of no use, such as the note that a message was pinned.
func (u update) inbound() (state.Inbound, *attachment) {
	if p := u.Press; p != nil && p.Message != nil {
		return state.Inbound{
			Key: "press:" + p.ID, Kind: state.Pressed, From: p.Message.address(), User: p.From.ID, Name: p.From.name(),
			Message: p.Message.ID, Data: p.Data,
		}, nil
	}
	m := cmp.Or(u.Edited, u.Message)
	if m == nil {
		return state.Inbound{}, nil
	}
	in := state.Inbound{
		// Two bots number their private chats with one person alike, so the date is part of the key.
		Key:  fmt.Sprintf("message:%d:%d:%d", m.Chat.ID, m.ID, m.Date),
		From: m.address(), User: m.From.ID, Name: m.From.name(), Sent: time.Unix(m.Date, 0),
		Message: m.ID, Album: m.Album, Quote: m.quote(), Forwarded: m.forwarded(), Linger: linger,
		Edited: u.Edited != nil || m.EditDate != 0, Anonymous: m.SenderChat != nil,
	}
	if u.Edited != nil {
		in.Key += fmt.Sprintf(":edit:%d", u.ID)
	}
	if to := m.repliedTo(); to != nil {
		in.ReplyTo = to.ID
	}
	if in.Text, in.Markdown = m.texts(); in.Markdown == in.Text {
		in.Markdown = ""
	}
	if in.Forwarded {
		in.Origin = m.writer()
	}
	file := m.attachment()
	switch {
	case m.Voice != nil || m.VideoNote != nil:
		in.Kind = state.Voice
	case in.Text != "" || file != nil:
		in.Kind = state.Typed
	case m.Sticker != nil:
		in.Kind, in.Text = state.Sticker, m.Sticker.Emoji
	case !u.service:
		in.Kind = state.Other
	}
	return in, file
}

func (m *message) attachment() *attachment {
	if len(m.Photo) == 0 {
		return cmp.Or(m.Document, m.Video, m.Audio, m.Voice, m.VideoNote)
	}
	largest := m.Photo[len(m.Photo)-1]
	largest.Name, largest.MIME = fmt.Sprintf("photo-%d.jpg", m.ID), "image/jpeg"
	return &largest
}

// address ignores a thread outside a topic, which only names a chain of replies.
func (m *message) address() state.Address {
	if m.InTopic {
		return state.Address{Chat: m.Chat.ID, Topic: m.Thread}
	}
	return state.Address{Chat: m.Chat.ID}
}

func (u user) name() string {
	return cmp.Or(strings.TrimSpace(u.FirstName+" "+u.LastName), u.Username)
}
