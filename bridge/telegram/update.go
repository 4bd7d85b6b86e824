package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/state"
)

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
}

type user struct {
	ID        int64  `json:"id"`
	FirstName string `json:"first_name"`
	LastName  string `json:"last_name"`
	Username  string `json:"username"`
	ReadsAll  bool   `json:"can_read_all_group_messages"`
}

type message struct {
	ID           int64              `json:"message_id"`
	Thread       int64              `json:"message_thread_id"`
	InTopic      bool               `json:"is_topic_message"`
	From         user               `json:"from"`
	Chat         struct{ ID int64 } `json:"chat"`
	SenderChat   *struct{}          `json:"sender_chat"`
	Date         int64              `json:"date"`
	EditDate     int64              `json:"edit_date"`
	Forward      *struct{}          `json:"forward_origin"`
	ForwardDate  int64              `json:"forward_date"`
	ViaBot       *struct{}          `json:"via_bot"`
	ReplyTo      *message           `json:"reply_to_message"`
	TopicCreated *struct{}          `json:"forum_topic_created"`
	Album        string             `json:"media_group_id"`
	Text         string             `json:"text"`
	Caption      string             `json:"caption"`
	Photo        []attachment       `json:"photo"`
	Document     *attachment        `json:"document"`
	Video        *attachment        `json:"video"`
	Audio        *attachment        `json:"audio"`
	Voice        *struct{}          `json:"voice"`
	VideoNote    *struct{}          `json:"video_note"`
	MigrateTo    int64              `json:"migrate_to_chat_id"`
	MigrateFrom  int64              `json:"migrate_from_chat_id"`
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
	return u, nil
}

// inbound has no Kind for an update that is of no use, such as a sticker.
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
		Message: m.ID, Text: cmp.Or(m.Text, m.Caption), Album: m.Album,
		Edited: u.Edited != nil || m.EditDate != 0, Anonymous: m.SenderChat != nil,
		// An inline bot's words are no more the sender's own than a forward's. Before Bot API 7 a forward has only its date.
		Forwarded: m.Forward != nil || m.ForwardDate != 0 || m.ViaBot != nil,
	}
	if u.Edited != nil {
		in.Key += fmt.Sprintf(":edit:%d", u.ID)
	}
	if to := m.ReplyTo; to != nil && to.TopicCreated == nil && to.ID != in.From.Topic {
		in.ReplyTo = to.ID
	}
	file := m.attachment()
	if m.Voice != nil || m.VideoNote != nil {
		in.Kind = state.Voice
	} else if in.Text != "" || file != nil {
		in.Kind = state.Typed
	}
	return in, file
}

func (m *message) attachment() *attachment {
	if len(m.Photo) == 0 {
		return cmp.Or(m.Document, m.Video, m.Audio)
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
