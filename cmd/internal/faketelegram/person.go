package faketelegram

import (
	"fmt"
	"strings"
	"time"
)

// anonymousID is the placeholder that all anonymous admins share.
const anonymousID = int64(1087968824)

// Person is someone in one chat.
type Person struct {
	s                 *Server
	user, chat, topic int64
	album             string
	ago               time.Duration
}

// Person puts a user in a chat.
func (s *Server) Person(user, chat int64) Person { return Person{s: s, user: user, chat: chat} }

// In is the same person in a topic.
func (p Person) In(topic int64) Person { p.topic = topic; return p }

// Anonymously is the same person posting as the group.
func (p Person) Anonymously() Person { p.user = anonymousID; return p }

// InAlbum is the same person sending files together.
func (p Person) InAlbum(id string) Person { p.album = id; return p }

// Ago is the same person at an earlier time, whose messages arrive only now.
func (p Person) Ago(d time.Duration) Person { p.ago = d; return p }

// Says sends text.
func (p Person) Says(text string) Message { return p.post(Message{Text: text}, object{}) }

// Replies sends text in reply to a message, in that message's topic.
func (p Person) Replies(to Message, text string) Message {
	return p.In(to.Topic).post(Message{Text: text, ReplyTo: to.ID}, object{})
}

// Forwards passes on text that someone else wrote.
func (p Person) Forwards(text string) Message {
	origin := object{"type": "user", "sender_user": p.s.userJSON(Stranger), "date": time.Now().Add(-time.Hour).Unix()}
	return p.post(Message{Text: text}, object{"forward_origin": origin})
}

// SendsPhoto sends a picture, which Telegram offers in two sizes.
func (p Person) SendsPhoto(data []byte, caption string) Message {
	file := File{Name: "photo.jpg", MIME: "image/jpeg", Data: data}
	small, large := p.upload(File{Data: []byte("thumbnail")}), p.upload(file)
	small["width"], small["height"], large["width"], large["height"] = 90, 60, 1280, 853
	return p.post(Message{Text: caption, File: &file}, object{"photo": []object{small, large}})
}

// SendsFile sends a document.
func (p Person) SendsFile(file File, caption string) Message {
	document := p.upload(file)
	document["file_name"], document["mime_type"] = file.Name, file.MIME
	return p.post(Message{Text: caption, File: &file}, object{"document": document})
}

// SendsVoice sends a voice note.
func (p Person) SendsVoice() Message { return p.Speaks([]byte("OggS")) }

// SendsSticker sends a sticker that stands for an emoji.
func (p Person) SendsSticker(emoji string, animated bool) Message {
	sticker := p.upload(File{Name: "sticker.webp", Data: []byte("RIFF\x00\x00\x00\x00WEBPVP8 ")})
	sticker["type"], sticker["emoji"], sticker["is_animated"], sticker["is_video"] = "regular", emoji, animated, false
	sticker["width"], sticker["height"] = 512, 512
	return p.post(Message{}, object{"sticker": sticker})
}

// SendsLocation sends a point on the map.
func (p Person) SendsLocation() Message {
	return p.post(Message{}, object{"location": object{"latitude": 31.23, "longitude": 121.47}})
}

// Speaks sends a voice note with a recording.
func (p Person) Speaks(recording []byte) Message {
	file := File{Name: "voice.ogg", MIME: "audio/ogg", Data: recording}
	voice := p.upload(file)
	voice["duration"], voice["mime_type"] = 2, file.MIME
	return p.post(Message{File: &file}, object{"voice": voice})
}

// Edits changes the text of the person's own message.
func (p Person) Edits(m Message, text string) Message {
	m.setText(text, nil)
	m.EditedAt = time.Now()
	p.s.change(func() {
		if stored := p.s.find(m.Chat, m.ID); stored != nil {
			*stored = m
		}
		p.s.deliver("edited_message", &m)
	})
	return m
}

// Press is one press of a button.
type Press struct {
	At       time.Time
	s        *Server
	answered bool
	toast    string
}

// Presses presses the first button of m whose label holds the words. It goes
// by m as given, like a phone that has not shown a later edit yet.
func (p Person) Presses(m Message, label string) *Press {
	p.s.t.Helper()
	for _, row := range m.Buttons {
		for _, button := range row {
			if strings.Contains(button.Label, label) {
				return p.PressesData(m, button.Data)
			}
		}
	}
	p.s.t.Fatalf("no button %q under %v", label, m)
	return nil
}

// PressesData sends a press under m with any data, as a client can.
func (p Person) PressesData(m Message, data string) *Press {
	press := &Press{At: time.Now(), s: p.s}
	p.s.change(func() {
		id := fmt.Sprint(900000 + len(p.s.presses))
		p.s.presses[id] = press
		p.s.push("callback_query", object{
			"id": id, "from": p.s.userJSON(p.user), "chat_instance": "1", "data": data, "message": p.s.messageJSON(&m, true),
		})
	})
	return press
}

// Toast waits for the bot to answer the press, and gives the text shown.
func (p *Press) Toast() string {
	p.s.t.Helper()
	p.s.await("the answer to a press", func() bool { return p.answered })
	return p.toast
}

func (p Person) upload(file File) (o object) {
	p.s.change(func() {
		id := fmt.Sprintf("file%d", len(p.s.files))
		p.s.files[id] = file
		o = object{"file_id": id, "file_unique_id": "u" + id, "file_size": len(file.Data)}
	})
	return o
}

func (p Person) post(m Message, extra object) (posted Message) {
	m.Chat, m.Topic, m.From, m.At, m.extra = p.chat, p.topic, p.user, time.Now().Add(-p.ago), extra
	m.setText(m.Text, m.Entities)
	if p.album != "" {
		extra["media_group_id"] = p.album
	}
	p.s.change(func() {
		if p.user == anonymousID {
			extra["sender_chat"] = p.s.chatJSON(p.chat)
		}
		p.s.add(&m)
		p.s.deliver("message", &m)
		posted = m
	})
	return posted
}
