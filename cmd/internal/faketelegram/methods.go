package faketelegram

import (
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

func (s *Server) call(r *http.Request, method string, p params) (any, *refusal) {
	switch method {
	case "getMe":
		me := s.userJSON(s.bot.ID)
		me["can_join_groups"], me["can_read_all_group_messages"] = true, !s.privacy
		me["has_topics_enabled"] = s.chats[Owner].topics != nil
		return me, nil
	case "getUpdates":
		return s.getUpdates(r, p)
	case "getWebhookInfo":
		return object{"url": s.webhook, "has_custom_certificate": false, "pending_update_count": len(s.updates)}, nil
	case "setWebhook", "deleteWebhook":
		s.webhook = p.values["url"]
		if p.values["drop_pending_updates"] == "true" {
			s.updates = nil
		}
		return true, nil
	case "setMyCommands", "deleteMyCommands":
		return s.setMenu(p)
	case "getMyCommands":
		return append([]Command{}, s.menus[menuKey(p)]...), nil
	case "setChatMenuButton":
		return true, nil
	case "answerCallbackQuery":
		return s.answerPress(p)
	case "getFile":
		return s.getFile(p.values["file_id"])
	case "sendMessage", "sendDocument", "sendPhoto", "sendMediaGroup", "editMessageText", "editMessageCaption", "editMessageReplyMarkup",
		"deleteMessage", "createForumTopic", "getChat", "getChatMember", "sendChatAction", "setMessageReaction":
		return s.callInChat(method, p)
	}
	return nil, &refusal{Code: http.StatusNotFound, Description: "Not Found"}
}

func (s *Server) callInChat(method string, p params) (any, *refusal) {
	id := p.number("chat_id")
	c := s.chats[id]
	switch {
	case c == nil:
		return nil, badRequest("chat not found")
	case c.migrated != 0:
		refused := badRequest("group chat was upgraded to a supergroup chat")
		refused.Parameters = object{"migrate_to_chat_id": c.migrated}
		return nil, refused
	case c.deactivated:
		return nil, &refusal{Code: http.StatusForbidden, Description: "Forbidden: user is deactivated"}
	case c.kicked && c.kind == "private":
		return nil, &refusal{Code: http.StatusForbidden, Description: "Forbidden: bot was blocked by the user"}
	case c.kicked:
		return nil, &refusal{Code: http.StatusForbidden, Description: "Forbidden: bot was kicked from the " + c.kind + " chat"}
	}
	switch method {
	case "getChat":
		return s.chatJSON(id), nil
	case "getChatMember":
		status := "member"
		if c.forum {
			status = "administrator"
		}
		return object{"status": status, "user": s.userJSON(p.number("user_id")), "can_manage_topics": c.forum}, nil
	case "sendChatAction":
		return true, nil
	case "setMessageReaction":
		return s.react(id, p)
	case "deleteMessage":
		if !s.remove(id, p.number("message_id")) {
			return nil, badRequest("message to delete not found")
		}
		return true, nil
	}
	switch refused := s.pace(id, time.Now()); {
	case refused != nil:
		return nil, refused
	case method == "sendMediaGroup":
		return s.sendAlbum(id, p)
	case method == "createForumTopic":
		return s.createTopic(c, p.values["name"])
	case strings.HasPrefix(method, "edit"):
		return s.edit(id, method, p)
	}
	return s.send(id, method, p)
}

func (s *Server) createTopic(c *chat, name string) (any, *refusal) {
	if c.topics == nil {
		return nil, badRequest("the chat is not a forum")
	}
	if n := utf8.RuneCountInString(name); n < 1 || n > 128 {
		return nil, badRequest("TOPIC_TITLE_INVALID")
	}
	s.lastID++
	c.topics[s.lastID] = &topic{name: name}
	return object{"message_thread_id": s.lastID, "name": name, "icon_color": 7322096}, nil
}

func (s *Server) answerPress(p params) (any, *refusal) {
	press := s.presses[p.values["callback_query_id"]]
	if press == nil || press.answered || time.Since(press.At) > pressLife {
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	}
	if utf8.RuneCountInString(p.values["text"]) > 200 {
		return nil, badRequest("MESSAGE_TOO_LONG")
	}
	press.answered, press.toast = true, p.values["text"]
	return true, nil
}

func (s *Server) getFile(id string) (any, *refusal) {
	file, ok := s.files[id]
	if !ok {
		return nil, badRequest("invalid file_id")
	}
	if len(file.Data) > 20<<20 {
		return nil, badRequest("file is too big")
	}
	return object{"file_id": id, "file_unique_id": "u" + id, "file_size": len(file.Data), "file_path": "files/" + id}, nil
}

func (s *Server) download(path string) (any, *refusal) {
	file, ok := s.files[strings.TrimPrefix(path, "files/")]
	if !ok {
		return nil, &refusal{Code: http.StatusNotFound, Description: "Not Found"}
	}
	return file.Data, nil
}
