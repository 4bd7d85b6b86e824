package faketelegram

import "time"

type chat struct {
	kind   string
	forum  bool
	kicked bool
	// deactivated is for a private chat whose user has deleted their account.
	deactivated bool
	// hides says that privacy mode applies, and postedLast that no other bot has posted since ours did.
	hides, postedLast bool
	migrated          int64
	topics            map[int64]*topic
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
func (s *Server) Kick(chat int64, out bool) {
	s.change(func() {
		c := s.chats[chat]
		c.kicked, c.hides = out, c.hides && s.privacy
	})
}

// Deactivate deletes a user's account.
func (s *Server) Deactivate(user int64) { s.change(func() { s.chats[user].deactivated = true }) }

// Migrate upgrades a group to a supergroup, and returns its new id.
func (s *Server) Migrate(from int64) int64 {
	to := from - 1_000_000_000_000
	s.change(func() {
		s.chats[from].migrated, s.chats[to] = to, &chat{kind: "supergroup", hides: s.chats[from].hides}
		s.lastID++
		s.push("message", object{
			"message_id": s.lastID, "date": time.Now().Unix(), "chat": s.chatJSON(from), "from": s.userJSON(Owner), "migrate_to_chat_id": to,
		})
	})
	return to
}

// NewTopic makes a topic in Forum.
func (s *Server) NewTopic(name string) int64 { return s.NewTopicIn(Forum, name) }

// NewTopicIn makes a topic in Forum or in a private chat. In the latter it turns the bot's threaded mode on.
func (s *Server) NewTopicIn(chat int64, name string) (id int64) {
	s.change(func() {
		s.lastID++
		id = s.lastID
		if s.chats[chat].topics == nil {
			s.chats[chat].topics = map[int64]*topic{}
		}
		s.chats[chat].topics[id] = &topic{name: name}
	})
	return id
}

// CloseTopic closes a topic of Forum.
func (s *Server) CloseTopic(id int64) { s.change(func() { s.chats[Forum].topics[id].closed = true }) }

// DeleteTopic deletes a topic of Forum.
func (s *Server) DeleteTopic(id int64) { s.change(func() { delete(s.chats[Forum].topics, id) }) }

// Delete removes a message, as an admin can.
func (s *Server) Delete(m Message) { s.change(func() { s.remove(m.Chat, m.ID) }) }
