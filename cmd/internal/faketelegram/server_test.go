package faketelegram

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"
)

// ask makes one call as the bot, and gives the body of the answer.
func ask(t *testing.T, s *Server, method string, values object) string {
	t.Helper()
	body, _ := json.Marshal(values)
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/bot"+s.bot.Token+"/"+method, bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var answer bytes.Buffer
	_, _ = answer.ReadFrom(response.Body)
	return answer.String()
}

// heard gives the updates that have come since it was last called.
func heard(t *testing.T, s *Server) string {
	t.Helper()
	defer func() { ask(t, s, "getUpdates", object{"offset": s.lastUpdate + 1}) }()
	return ask(t, s, "getUpdates", nil)
}

func want(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text, absent := strings.CutPrefix(part, "no "); strings.Contains(fmt.Sprint(got), text) == absent {
			t.Errorf("want %s in %.600v", part, got)
		}
	}
}

func TestTextIsStoredAsTelegramShowsIt(t *testing.T) {
	s := Start(t)
	send := func(values object) Message {
		values["chat_id"] = Owner
		want(t, ask(t, s, "sendMessage", values), `"ok":true`)
		return s.Next()
	}
	m := send(object{"parse_mode": "HTML", "entities": []Entity{{Type: "italic", Length: 1}},
		"text": " 😀 /kiro sessions /a /b /tmp/x README.md main.go <code>setup.sh /stop</code><pre><code class=\"language-go\">\tx.py</code></pre>"})
	want(t, fmt.Sprintf("%q", [][]string{m.Marked("bot_command"), m.Marked("url"), m.Marked("code"), m.Marked("pre"), m.Marked("italic")}),
		`[["/kiro" "/a" "/b"] ["README.md"] ["setup.sh /stop"] [" x.py"] []]`)
	want(t, ask(t, s, "editMessageText", object{"chat_id": Owner, "message_id": send(object{"text": "a\tb"}).ID, "text": "a b"}), "not modified")
	want(t, send(object{"text": "😀<b>", "entities": []Entity{{Type: "code", Offset: 2, Length: 3}}}).Marked("code"), "[<b>]")
	m = send(object{"parse_mode": "HTML", "text": strings.Repeat("<b>a</b> ", 100) + "<code>main.py</code>"})
	want(t, fmt.Sprint(len(m.Marked("bold")), m.Marked("code"), m.Marked("url")), "100 [] [main.py]")
}

func TestWhatAPersonSendsBesidesPlainText(t *testing.T) {
	s := Start(t)
	owner := s.Person(Owner, Group)
	first := owner.Formats(`fix <a href="https://example.com/1">this</a>`)
	want(t, heard(t, s), `"text":"fix this"`, `{"type":"text_link","offset":4,"length":4,"url":"https://example.com/1"}`)
	owner.Quotes(first, "this", "now")
	want(t, heard(t, s), `"quote":{"is_manual":true,"position":4,"text":"this"}`)
	owner.SendsPhoto([]byte("x"), "see https://example.com")
	want(t, heard(t, s), `"caption_entities":[{"type":"url"`)
	owner.SaysRich(object{"type": "paragraph", "text": []any{"fix"}})
	want(t, heard(t, s), `"rich_message":{"blocks":[{"text":["fix"]`, `no "text":"`)
	if parts := owner.Pastes("a" + strings.Repeat("😀", 2048)); len(parts) != 2 || parts[1].Text != "😀" {
		t.Errorf("a long text came as %d messages", len(parts))
	}
	link := "https://t.me/" + BotName
	want(t, owner.Opens(link+"?start=a-1"), `in 1001:0 "/start a-1"`)
	want(t, owner.Opens(link+"?start=a.1"), `"/start"`)
	want(t, owner.Opens(link+"?startgroup=7"), fmt.Sprintf(`in %d:0 "/start@%s 7"`, Group, BotName))
}

func TestPrivacyModeHidesWhatIsNotMeantForTheBot(t *testing.T) {
	s := Start(t)
	owner := s.Person(Owner, Group)
	s.Privacy(true)
	for _, text := range []string{"plain", "/bare", "@" + BotName + " mention", "/theirs@other_bot", "/ours@" + BotName} {
		owner.Says(text)
	}
	want(t, heard(t, s), "no plain", "no /bare", "no  mention", "no /theirs", "/ours")
	ask(t, s, "sendMessage", object{"chat_id": Group, "text": "hello"})
	owner.Says("/first")
	s.OtherBotPosts(Group)
	owner.Says("/second")
	owner.Replies(s.Next(), "answer")
	want(t, heard(t, s), "/first", "no /second", "answer")
	s.Privacy(false)
	owner.Says("early")
	s.Kick(Group, true)
	s.Kick(Group, false)
	owner.Says("late")
	want(t, heard(t, s), "no early", "late")
}

func TestAPrivateChatCanHaveTopics(t *testing.T) {
	s := Start(t)
	want(t, ask(t, s, "createForumTopic", object{"chat_id": Owner, "name": "a"}), "not a forum")
	topic := s.NewTopicIn(Owner, "shop")
	s.Person(Owner, Owner).In(topic).Says("hello")
	want(t, heard(t, s), `"is_topic_message":true`, "no forum_topic_created", "no is_forum")
	want(t, ask(t, s, "sendMessage", object{"chat_id": Owner, "message_thread_id": topic, "text": "a"}), `"ok":true`)
	want(t, ask(t, s, "getMe", nil), `"has_topics_enabled":true`)
}

func TestMenusReactionsStylesAndReplies(t *testing.T) {
	s := Start(t)
	want(t, ask(t, s, "setMyCommands", object{"commands": []Command{{"kiro stop", "a"}}}), "BOT_COMMAND_INVALID")
	ask(t, s, "setMyCommands", object{"commands": []Command{{"stop", "Stop"}}})
	ask(t, s, "deleteMyCommands", object{"language_code": "zh"})
	want(t, s.Menu(), "[{stop Stop}]")
	m := s.Person(Owner, Owner).Says("hello")
	ask(t, s, "setMessageReaction", object{"chat_id": Owner, "message_id": m.ID, "reaction": []object{{"type": "emoji", "emoji": "👍"}}})
	want(t, s.WaitReaction(m), "👍")
	for style, result := range map[string]string{"danger": `"style":"danger"`, "red": "invalid button style"} {
		buttons := object{"inline_keyboard": [][]Button{{{Label: "a", Data: "a", Style: style}}}}
		want(t, ask(t, s, "sendMessage", object{"chat_id": Owner, "text": "a", "reply_markup": buttons}), result)
	}
	for chat, result := range map[int64]string{Owner: `"ok":true`, Group: "to be replied not found"} {
		gone := object{"message_id": 1, "chat_id": chat, "allow_sending_without_reply": true}
		want(t, ask(t, s, "sendMessage", object{"chat_id": Owner, "text": "a", "reply_parameters": gone}), result)
	}
	s.Deactivate(Owner)
	want(t, ask(t, s, "sendMessage", object{"chat_id": Owner, "text": "a"}), "Forbidden: user is deactivated")
}

func TestPhotosAndAlbumsHaveLimits(t *testing.T) {
	s := Start(t)
	album := func(count, width, height int) *refusal {
		var picture bytes.Buffer
		_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, height)))
		media := "[" + strings.Repeat(`,{"type":"photo","media":"attach://p"}`, count)[1:] + "]"
		_, refused := s.sendAlbum(Owner, params{values: map[string]string{"media": media}, files: map[string]File{"p": {Data: picture.Bytes()}}})
		return refused
	}
	want(t, album(1, 20, 1), "2 to 10")
	want(t, album(11, 20, 1), "2 to 10")
	want(t, album(2, 21, 1), "PHOTO_INVALID_DIMENSIONS")
	want(t, album(2, 9500, 501), "PHOTO_INVALID_DIMENSIONS")
	if refused := album(10, 20, 1); refused != nil || len(s.Sent()) != 10 {
		t.Errorf("%d were sent: %v", len(s.Sent()), refused)
	}
}

func TestPaceRefusesWhatIsTooFast(t *testing.T) {
	s := Start(t)
	s.Pace(true)
	began := time.Now().Add(-time.Hour)
	for i := range 20 {
		if refused := s.pace(Group, began.Add(time.Duration(i)*time.Second)); refused != nil {
			t.Fatalf("message %d: %v", i, refused)
		}
	}
	want(t, s.pace(Group, began.Add(20*time.Second)), "retry after 40")
	for range 4 {
		s.pace(Owner, began.Add(time.Minute))
	}
	want(t, s.pace(Owner, began.Add(time.Minute)), "retry after 3")
}

func TestUpdatesExpireAndEachBotCountsForItself(t *testing.T) {
	s, other := Start(t), StartAs(t, OtherBot)
	m := s.Person(Owner, Owner).Says("kept")
	s.Person(Owner, Owner).PressesData(m, "pressed")
	s.Age(151 * time.Second)
	want(t, ask(t, s, "getUpdates", nil), "kept", "no pressed")
	s.Age(24 * time.Hour)
	want(t, heard(t, s), "no kept")
	other.Slow("sendMessage", 50*time.Millisecond)
	began := time.Now()
	want(t, ask(t, other, "sendMessage", object{"chat_id": Owner, "text": "a"}), fmt.Sprintf(`"message_id":%d`, m.ID), OtherBot.Name)
	if took := time.Since(began); took < 50*time.Millisecond {
		t.Errorf("a slow call took %v", took)
	}
}
