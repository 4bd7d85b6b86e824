package config

import (
	"slices"
	"testing"
)

func FuzzChatAndUsers(f *testing.F) {
	for _, seed := range []string{"-1001234567890", "telegram:-100:topic:5", "７，８", "1;1 2", "0", ":topic:", "9223372036854775808"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if chat, err := parseChat(text); err == nil {
			if again, err := parseChat(ChatText(chat)); chat.Chat == 0 || chat.Topic < 0 || err != nil || again != chat {
				t.Errorf("%q gave %+v, and then %+v, %v", text, chat, again, err)
			}
		}
		if users, _ := parseUsers(text); slices.ContainsFunc(users, func(user int64) bool { return user <= 0 }) {
			t.Errorf("%q allows %v", text, users)
		}
	})
}
