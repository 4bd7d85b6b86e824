package faketelegram

import "time"

type chat struct {
	kind     string
	forum    bool
	kicked   bool
	migrated int64
	topics   map[int64]*topic
}

type topic struct {
	name   string
	closed bool
}

func (s *Server) resetChats() {
	s.chats = map[int64]*chat{
		Owner: {kind: "private"}, Stranger: {kind: "private"},
		Group: {kind: "supergroup"}, OtherGroup: {kind: "supergroup"}, BasicGroup: {kind: "group"},
		Forum: {kind: "supergroup", forum: true, topics: map[int64]*topic{}},
	}
}

// Kick throws the bot out of a chat, or lets it back in.
func (s *Server) Kick(chat int64, out bool) { s.change(func() { s.chats[chat].kicked = out }) }

// Migrate upgrades a group to a supergroup, and returns its new id.
func (s *Server) Migrate(from int64) int64 {
	to := from - 1_000_000_000_000
	s.change(func() {
		s.chats[from].migrated, s.chats[to] = to, &chat{kind: "supergroup"}
		s.lastID++
		s.push("message", object{
			"message_id": s.lastID, "date": time.Now().Unix(), "chat": s.chatJSON(from), "from": userJSON(Owner), "migrate_to_chat_id": to,
		})
	})
	return to
}

// NewTopic makes a topic in Forum.
func (s *Server) NewTopic(name string) (id int64) {
	s.change(func() {
		s.lastID++
		id = s.lastID
		s.chats[Forum].topics[id] = &topic{name: name}
	})
	return id
}

// CloseTopic closes a topic of Forum.
func (s *Server) CloseTopic(id int64) { s.change(func() { s.chats[Forum].topics[id].closed = true }) }

// DeleteTopic deletes a topic of Forum.
func (s *Server) DeleteTopic(id int64) { s.change(func() { delete(s.chats[Forum].topics, id) }) }

// Delete removes a message, as an admin can.
func (s *Server) Delete(m Message) { s.change(func() { s.remove(m.Chat, m.ID) }) }
