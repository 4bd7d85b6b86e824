package routes

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

const jpeg = "\xff\xd8\xff\xe0\x00\x10JFIF\x00 a picture"

// subject is one route under the contract.
type subject struct {
	name   string
	oneWay bool
	// telegram is emptied for each test.
	telegram func(*testing.T) *faketelegram.Server
	// url is the server that the route calls, and token is its credential there.
	url   func(*faketelegram.Server) string
	token string
	dial  func(t *testing.T, url, token string, chat state.Address) route
}

func (s subject) open(t *testing.T, tg *faketelegram.Server, chat state.Address) route {
	return s.dial(t, s.url(tg), s.token, chat)
}

// contract is what the bridge may assume of any route.
func contract(t *testing.T, s subject) {
	clauses := []struct {
		name   string
		twoWay bool
		test   func(*testing.T, subject, *faketelegram.Server)
	}{
		{"delivers", false, delivers},
		{"names a wrong token", false, namesWrongToken},
		{"sends cards and edits them", true, sendsCards},
		{"repairs refused messages", true, repairsRefusedMessages},
		{"classifies failures", true, classifiesFailures},
		{"receives text", true, receivesText},
		{"marks edited, forwarded and anonymous messages", true, marksEditedForwardedAndAnonymous},
		{"receives all that a message holds", true, receivesContent},
		{"carries files", true, carriesFiles},
		{"shows pictures and colours, and removes messages", true, showsPicturesAndColours},
		{"works in topics", true, worksInTopics},
		{"confirms only what is stored", true, confirmsOnlyStored},
		{"resumes after the laptop slept", true, resumesAfterSleep},
	}
	for _, clause := range clauses {
		if !clause.twoWay || !s.oneWay {
			t.Run(clause.name, func(t *testing.T) { clause.test(t, s, s.telegram(t)) })
		}
	}
}

func openAndListen(t *testing.T, s subject, tg *faketelegram.Server, chat state.Address) (route, *inbox) {
	r := s.open(t, tg, chat)
	in := listen(t, r)
	equal(t, "link", in.waitLink(state.Up, "").Name, s.name)
	return r, in
}

func delivers(t *testing.T, s subject, tg *faketelegram.Server) {
	receipt := send(t, s.open(t, tg, group), state.Message{To: group, Key: "1", HTML: "<b>完成</b> a &amp; b"})
	got := tg.Sent("完成")
	if len(got) != 1 {
		t.Fatalf("after a receipt the chat holds %v", got)
	}
	equal(t, "text", got[0].Text, "完成 a & b")
	equal(t, "chat", got[0].Chat, faketelegram.Group)
	equal(t, "route", receipt.Route, s.name)
}

func namesWrongToken(t *testing.T, s subject, tg *faketelegram.Server) {
	r := s.dial(t, s.url(tg), s.token+"x", group)
	wantFailure(t, r, state.Message{To: group, HTML: "hello"}, state.LinkDown, "token")
	listen(t, r).waitLink(state.Down, "token")
	if got := failedChecks(t, r); !strings.HasSuffix(got, "token down") {
		t.Errorf("the check found %q", got)
	}
}

func sendsCards(t *testing.T, s subject, tg *faketelegram.Server) {
	r, in := openAndListen(t, s, tg, group)
	receipt := send(t, r, state.Message{To: group, HTML: "🔴 RUN: <code>rm *_a_* &gt; b</code>", Buttons: runOrReject})
	card := tg.Next("🔴")
	equal(t, "text", card.Text, "🔴 RUN: rm *_a_* > b")
	equal(t, "id", receipt.Message, card.ID)
	equal(t, "silent", card.Silent, false)

	for _, user := range []int64{faketelegram.Owner, faketelegram.Stranger} {
		tg.Person(user, faketelegram.Group).Presses(card, "RUN").Toast()
		got := in.next()
		if got.Kind != state.Pressed || got.Data != runOrReject[0][0].Data || got.Message != card.ID || got.User != user || got.From != group {
			t.Errorf("the press of %d came as %+v", user, got)
		}
	}

	outcome := state.Message{To: group, HTML: "✅ done", Edit: card.ID}
	send(t, r, outcome)
	equal(t, "buttons left", len(tg.WaitEdit(card, "✅ done").Buttons), 0)
	equal(t, "an edit that changes nothing", send(t, r, outcome).Message, card.ID)

	send(t, r, state.Message{To: group, HTML: strings.Repeat("字", state.MaxText), Silent: true, ReplyTo: card.ID})
	long := tg.Next("字")
	if !long.Silent || long.ReplyTo != card.ID || len([]rune(long.Text)) != state.MaxText {
		t.Errorf("a long, silent reply came with silent %v, reply to %d and %d bytes", long.Silent, long.ReplyTo, len(long.Text))
	}
	equal(t, "the check", failedChecks(t, r), "")
}

func repairsRefusedMessages(t *testing.T, s subject, tg *faketelegram.Server) {
	r := s.open(t, tg, group)
	send(t, r, state.Message{To: group, HTML: "<b>open &lt;tag", Buttons: runOrReject})
	plain := tg.Next("open")
	equal(t, "refused markup", plain.Text, "open <tag")
	equal(t, "its buttons", len(plain.Labels()), 2)
	send(t, r, state.Message{To: group, HTML: "orphan \xff", ReplyTo: 7})
	tg.Next("orphan")
}

func classifiesFailures(t *testing.T, s subject, tg *faketelegram.Server) {
	r := s.open(t, tg, group)
	wantFailure(t, r, state.Message{To: group, HTML: "x", Edit: 7}, state.Refused, "message to edit not found")
	wantFailure(t, r, state.Message{To: group, HTML: strings.Repeat("x", 5000)}, state.Refused, "too long")
	wantFailure(t, r, state.Message{To: group, NewTopic: "shop"}, state.Refused, "Topics")
	tg.Fail("sendMessage", 1, http.StatusBadGateway, "upstream /bot"+faketelegram.Token+"/sendMessage failed")
	wantFailure(t, r, hello, state.Passing, "502")
	tg.Fail("sendMessage", 1, http.StatusTooManyRequests, "")
	equal(t, "pause", wantFailure(t, r, hello, state.LinkDown, "429").After, time.Second)
	tg.LoseReply("sendMessage", 1)
	wantFailure(t, r, hello, state.LinkDown, "reach")
	equal(t, "tries of a send whose result is unknown", len(tg.Sent("hello")), 1)
	tg.Kick(faketelegram.Group, true)
	wantFailure(t, r, hello, state.LinkDown, "kicked")
	equal(t, "the check", failedChecks(t, r), "chat down")

	unknown := state.Address{Chat: -1009}
	wantFailure(t, s.open(t, tg, unknown), state.Message{To: unknown, HTML: "hello"}, state.LinkDown, "KIRO_CHAT")
}

func receivesText(t *testing.T, s subject, tg *faketelegram.Server) {
	r, in := openAndListen(t, s, tg, group)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	said := owner.Ago(time.Minute).Says("修复 <b>*login*</b>\nplease")
	got := in.next()
	if got.Kind != state.Typed || got.Text != said.Text || got.From != group || got.User != faketelegram.Owner || got.Name != "Owner" || got.Route != s.name ||
		got.Message != said.ID || got.ReplyTo != 0 || got.Sent.Unix() != said.At.Unix() || got.Edited || got.Forwarded || got.Anonymous {
		t.Errorf("%v came as %+v", said, got)
	}

	send(t, r, state.Message{To: group, HTML: "card"})
	card := tg.Next("card")
	owner.Replies(card, "RUN")
	reply := in.next()
	if reply.ReplyTo != card.ID || reply.From != group || reply.Text != "RUN" || reply.Key == got.Key {
		t.Errorf("a reply came as %+v", reply)
	}

	for typed, want := range map[string]string{
		"@" + faketelegram.BotName + " RUN": "RUN", "/kiro@" + faketelegram.BotName + " use 2": "/kiro use 2", "/kiro": "/kiro", "@alice look": "@alice look",
		"/kiro_sessions": "/kiro_sessions", "/kiro_stop@" + faketelegram.BotName: "/kiro_stop",
	} {
		owner.Says(typed)
		equal(t, typed, in.next().Text, want)
	}
	owner.Says("/kiro@another_bot stop")
	owner.Says("last")
	equal(t, "after another bot's command", in.next().Text, "last")
}

func receivesContent(t *testing.T, s subject, tg *faketelegram.Server) {
	_, in := openAndListen(t, s, tg, group)
	owner, colleague := tg.Person(faketelegram.Owner, faketelegram.Group), tg.Person(faketelegram.Stranger, faketelegram.Group)
	owner.Formats(`👀 fix <a href="https://tracker.example/7">this ticket</a> in <code>a.go</code> <b>now</b>`)
	got := in.next()
	equal(t, "formatted text", cmp.Or(got.Markdown, got.Text), "👀 fix [this ticket](https://tracker.example/7) in `a.go` **now**")
	owner.SaysRich(map[string]any{"type": "paragraph", "text": []any{"fix ", map[string]any{"type": "bold", "text": "this"}}})
	equal(t, "a rich message", in.next().Text, "fix this")

	said := colleague.Says("login is down\nand slow")
	in.next()
	owner.Replies(said, "please fix this")
	equal(t, "what a reply points at", *in.next().Quote, state.Quote{Text: said.Text, Author: "Stranger", User: faketelegram.Stranger})
	owner.Quotes(said, "and slow", "only this")
	equal(t, "a quote", *in.next().Quote, state.Quote{Text: "and slow", Author: "Stranger", User: faketelegram.Stranger, Part: true})
	photo := colleague.SendsPhoto([]byte(jpeg), "")
	in.next()
	owner.Replies(photo, "ok")
	if got = in.next(); len(got.Files) != 0 || got.Quote == nil || got.Quote.File == nil || string(got.Quote.File.Data) != jpeg {
		t.Errorf("a reply to a photo came as %+v", got)
	}

	var sticker faketelegram.Message
	for _, animated := range []bool{true, false} {
		sticker = owner.SendsSticker("👍", animated)
		if got = in.next(); got.Kind != state.Sticker || got.Text != "👍" || len(got.Files) != 0 {
			t.Errorf("a sticker came as %+v", got)
		}
	}
	owner.Replies(sticker, "a task")
	if got = in.next(); got.Kind != state.Typed || got.Text != "a task" || len(got.Files) != 0 {
		t.Errorf("a reply to a sticker came as %+v", got)
	}
	owner.SendsLocation()
	equal(t, "a location", in.next().Kind, state.Other)
}

func marksEditedForwardedAndAnonymous(t *testing.T, s subject, tg *faketelegram.Server) {
	_, in := openAndListen(t, s, tg, group)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	said := owner.Says("wait")
	first := in.next()
	owner.Edits(said, "RUN")
	owner.Forwards("RUN")
	owner.Forwards("RUN")
	owner.Anonymously().Says("RUN")
	var forwarded, anonymous bool
	for !forwarded || !anonymous {
		got := in.next()
		if !got.Edited && !got.Forwarded && !got.Anonymous || got.Key == first.Key {
			t.Fatalf("%+v looks fresh", got)
		}
		forwarded, anonymous = forwarded || got.Forwarded, anonymous || got.Anonymous
	}
	owner.Says("end")
	for got := in.next(); got.Text != "end"; got = in.next() {
		equal(t, "forwarded", got.Forwarded, true)
	}
	owner.Forwards("RUN")
	got := in.next()
	equal(t, "a lone forward", got.Forwarded && got.Text == "RUN" && strings.Contains(got.Origin, "Stranger"), true)
}

func carriesFiles(t *testing.T, s subject, tg *faketelegram.Server) {
	r, in := openAndListen(t, s, tg, group)
	diff := state.File{Name: "改动.diff", MIME: "text/x-diff", Data: []byte("+a\x00\xff\r\n")}
	send(t, r, state.Message{To: group, HTML: "<b>diff</b>", File: &diff, Silent: true, Buttons: runOrReject})
	sent := tg.Next("diff")
	if sent.File == nil || sent.File.Name != diff.Name || string(sent.File.Data) != string(diff.Data) || !sent.Silent || len(sent.Labels()) != 2 {
		t.Errorf("a file went as %v with %+v", sent, sent.File)
	}
	send(t, r, state.Message{To: group, HTML: "settled", Edit: sent.ID})
	tg.WaitEdit(sent, "settled")

	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	owner.SendsPhoto([]byte(jpeg), "fix this")
	if got := in.next(); got.Text != "fix this" || len(got.Files) != 1 || string(got.Files[0].Data) != jpeg || got.Files[0].MIME != "image/jpeg" {
		t.Errorf("a photo came as %+v", got)
	}
	owner.SendsFile(faketelegram.File{Name: "notes.txt", MIME: "text/plain", Data: []byte("one\n")}, "")
	if got := in.next(); got.Text != "" || len(got.Files) != 1 || string(got.Files[0].Data) != "one\n" || got.Files[0].Name != "notes.txt" {
		t.Errorf("a file came as %+v", got)
	}
	owner.SendsFile(faketelegram.File{Name: "huge.bin", Data: make([]byte, 20<<20+1)}, "look")
	if got := in.next(); got.Text != "look" || len(got.Files) != 0 || !strings.Contains(got.Problem, "20") {
		t.Errorf("a file over the limit came with text %q and problem %q", got.Text, got.Problem)
	}
	owner.SendsVoice()
	if got := in.next(); got.Kind != state.Voice || len(got.Files) != 1 || string(got.Files[0].Data) != "OggS" {
		t.Errorf("a voice note came as %+v", got)
	}
}

func worksInTopics(t *testing.T, s subject, tg *faketelegram.Server) {
	r, in := openAndListen(t, s, tg, forum)
	topic := state.Address{Chat: faketelegram.Forum, Topic: send(t, r, state.Message{To: forum, NewTopic: strings.Repeat("店", 200)}).Topic}
	equal(t, "name", tg.Topics()[topic.Topic], strings.Repeat("店", 128))
	equal(t, "receipt", send(t, r, state.Message{To: topic, HTML: "card", Buttons: runOrReject}).Topic, topic.Topic)
	card := tg.Next("card")
	equal(t, "card's topic", card.Topic, topic.Topic)

	owner := tg.Person(faketelegram.Owner, faketelegram.Forum)
	owner.In(topic.Topic).Says("task")
	if got := in.next(); got.From != topic || got.ReplyTo != 0 {
		t.Errorf("a task in a topic came as %+v", got)
	}
	owner.Replies(card, "RUN")
	if got := in.next(); got.From != topic || got.ReplyTo != card.ID {
		t.Errorf("a reply in a topic came as %+v", got)
	}
	owner.Presses(card, "REJECT")
	if got := in.next(); got.From != topic || got.Data != "n:k3x9" {
		t.Errorf("a press in a topic came as %+v", got)
	}
	owner.Says("in General")
	equal(t, "General", in.next().From, forum)
	send(t, r, state.Message{To: state.Address{Chat: faketelegram.Forum, Topic: 1}, HTML: "to General"})

	for _, lose := range []func(int64){tg.CloseTopic, tg.DeleteTopic} {
		lose(topic.Topic)
		equal(t, "receipt after the topic is lost", send(t, r, state.Message{To: topic, HTML: "report", ReplyTo: card.ID}).Topic, 0)
		equal(t, "report's topic", tg.Next("report").Topic, 0)
	}
}

func confirmsOnlyStored(t *testing.T, s subject, tg *faketelegram.Server) {
	_, in := openAndListen(t, s, tg, group)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	in.fillDisk()
	owner.Says("one")
	owner.Says("two")
	in.waitLink(state.Down, "disk full")
	in.stop()

	_, in = openAndListen(t, s, tg, group)
	equal(t, "first", in.next().Text, "one")
	second := in.next()
	equal(t, "second", second.Text, "two")
	tg.Redeliver()
	owner.Says("three")
	got := in.next()
	if got.Text == "two" {
		equal(t, "key of what came again", got.Key, second.Key)
		got = in.next()
	}
	equal(t, "third", got.Text, "three")
}

func resumesAfterSleep(t *testing.T, s subject, tg *faketelegram.Server) {
	line := newNetwork(t, s.url(tg))
	r := s.dial(t, line.URL, s.token, group)
	in := listen(t, r)
	in.waitLink(state.Up, "")
	rig.Eventually(t, "a long poll", line.awaitsReply)
	send(t, r, hello) // This leaves an idle connection to die as well.

	line.sleep()
	tg.Person(faketelegram.Owner, faketelegram.Group).Says("sent meanwhile")
	equal(t, "text", in.next().Text, "sent meanwhile")
	in.until("the dead poll to have been reported", func() bool {
		return slices.ContainsFunc(in.links, func(link state.Link) bool { return strings.Contains(link.Cause, "did not answer in time") })
	})
	in.waitLink(state.Up, "")
	send(t, r, hello)
}
