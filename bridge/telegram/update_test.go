package telegram

import (
	"encoding/json"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestTheBotsNameIsDropped(t *testing.T) {
	for typed, want := range map[string]string{
		"@Kiro_Bot RUN":          "RUN",
		"@kiro_bot，修复登录":         "修复登录",
		"@kiro_bot /kiro pair 1": "/kiro pair 1",
		"/kiro@kiro_bot\nnew":    "/kiro\nnew",
		"@kiro_bot2 RUN":         "@kiro_bot2 RUN",
		"ask @kiro_bot":          "ask @kiro_bot",
		"/srv@host is full":      "/srv@host is full",
		"@ RUN":                  "@ RUN",
	} {
		if got, ours := withoutName(typed, "kiro_bot"); got != want || !ours {
			t.Errorf("%q became %q (ours: %v), want %q", typed, got, ours, want)
		}
	}
}

// FuzzUpdate holds that no update is fatal, and that none which is edited,
// forwarded or sent as a chat passes for a person's fresh word.
func FuzzUpdate(f *testing.F) {
	const start = `{"message_id":2,"date":1,"from":{"id":5},"chat":{"id":-7},"text":"@kiro_bot RUN"`
	for _, seed := range []string{
		`{"update_id":1,"message":` + start + `}}`,
		`{"update_id":1,"edited_message":` + start + `}}`,
		`{"update_id":1,"message":` + start + `,"forward_origin":{"type":"hidden_user"}}}`,
		`{"update_id":1,"message":` + start + `,"forward_origin":"odd"}}`,
		`{"update_id":1,"message":` + start + `,"forward_date":1}}`,
		`{"update_id":1,"message":` + start + `,"via_bot":{"id":9}}}`,
		`{"update_id":1,"message":` + start + `,"edit_date":3}}`,
		`{"update_id":1,"message":` + start + `,"sender_chat":{"id":-7},"photo":[]}}`,
		`{"update_id":1,"callback_query":{"id":"1","data":"kiro:y"}}`,
		`null`,
	} {
		f.Add([]byte(seed))
	}
	bot := NewBot(routeName, "", state.Address{Chat: -7}, nil)
	f.Fuzz(func(t *testing.T, raw []byte) {
		u, _ := readUpdate(raw)
		in, _ := u.inbound()
		text := in.Text
		if in.Kind == "" || !bot.Localize(&in) {
			return
		}
		if in.Key == "" || len(in.Text) > len(text) {
			t.Fatalf("%s came as %+v", raw, in)
		}
		if in.Kind == state.Typed && !in.Edited && !in.Forwarded && !in.Anonymous && secondHand(raw) {
			t.Fatalf("%s looks fresh", raw)
		}
	})
}

// secondHand judges an update that names each field once, as Telegram's do.
func secondHand(raw []byte) bool {
	var u map[string]any
	_ = json.Unmarshal(raw, &u)
	m, _ := u["message"].(map[string]any)
	once := func(key string) bool { return strings.Count(strings.ToLower(string(raw)), `"`+key+`"`) == 1 }
	for _, key := range []string{"forward_origin", "forward_date", "via_bot", "sender_chat", "edit_date"} {
		if m[key] != nil && m[key] != 0.0 && once(key) && once("message") {
			return true
		}
	}
	return u["edited_message"] != nil && once("edited_message")
}
