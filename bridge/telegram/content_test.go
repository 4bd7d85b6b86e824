package telegram

import (
	"testing"

	"kirohook/bridge/state"
)

func read(t *testing.T, fields string) state.Inbound {
	t.Helper()
	u, err := readUpdate([]byte(`{"update_id":1,"message":{"message_id":2,"date":1,"from":{"id":5},"chat":{"id":-7},` + fields + `}}`))
	if err != nil {
		t.Fatal(err)
	}
	in, _ := u.inbound()
	return in
}

func TestEntitiesBecomeMarkdown(t *testing.T) {
	for _, c := range []struct {
		text     string
		entities []entity
		want     string
	}{
		{"😀 看 this", []entity{{Type: "text_link", Offset: 5, Length: 4, URL: "https://a.example/(1)"}}, "😀 看 [this](https://a.example/%281%29)"},
		{"a b c", []entity{{Type: "italic", Offset: 2, Length: 1}, {Type: "bold", Length: 4}}, "**a *b*** c"},
		{"a b", []entity{{Type: "bold", Length: 3}, {Type: "text_link", Length: 3, URL: "u"}}, "[**a b**](u)"},
		{"run `x`", []entity{{Type: "code", Offset: 4, Length: 3}}, "run `` `x` ``"},
		{"see a\tb then", []entity{{Type: "pre", Offset: 4, Length: 3, Language: "go"}}, "see \n```go\na\tb\n```\n then"},
		{"a\nb\nc", []entity{{Type: "blockquote", Length: 3}}, "> a\n> b\n\nc"},
		{"src tmp", []entity{{Type: "strikethrough", Length: 3}}, "~~src~~ tmp"},
		{"*.go a.b", []entity{{Type: "url", Offset: 5, Length: 3}, {Type: "bold", Offset: 7, Length: 9}, {Type: "bold", Offset: -1, Length: 2}}, "*.go a.b"},
		{"abcd", []entity{{Type: "bold", Length: 3}, {Type: "code", Offset: 2, Length: 2}}, "**ab`c`**d"},
	} {
		if got := markdown(c.text, c.entities); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

func TestARichMessageBecomesMarkdown(t *testing.T) {
	in := read(t, `"rich_message":{"blocks":[
		{"type":"heading","size":2,"text":"Plan"},
		{"type":"paragraph","text":["fix ",{"type":"url","url":"https://a.example","text":{"type":"bold","text":"this"}}]},
		{"type":"list","items":[{"label":"1.","value":1,"blocks":[{"type":"paragraph","text":"a"}]},{"is_checked":true,"blocks":[{"type":"paragraph","text":"b"}]}]},
		{"type":"pre","language":"sh","text":"ls"},
		{"type":"table","cells":[[{"text":"x"},{}],[{"text":"1|2"},{"text":"3"}]]},
		{"type":"blockquote","blocks":[{"type":"paragraph","text":"said"}]},
		{"type":"of_tomorrow","text":"kept"}, 7]}`)
	const want = "## Plan\n\nfix [**this**](https://a.example)\n\n1. a\n- [x] b\n\n```sh\nls\n```\n\n| x |  |\n|---|---|\n| 1\\|2 | 3 |\n\n> said\n\nkept"
	if in.Kind != state.Typed || in.Markdown != want {
		t.Errorf("it came as %s %q", in.Kind, in.Markdown)
	}
}

func TestEachKindOfMessageIsKnown(t *testing.T) {
	for fields, want := range map[string]state.InboundKind{
		`"poll":{}`: state.Other, `"contact":{}`: state.Other, `"hologram":{}`: state.Other, `"rich_message":{"blocks":[]}`: state.Other,
		`"sticker":{"emoji":"👍"}`: state.Sticker, `"video_note":{"file_id":"a"}`: state.Voice,
		`"pinned_message":{}`: "", `"new_chat_members":[]`: "", `"forum_topic_closed":{}`: "", `"migrate_to_chat_id":-9`: "",
	} {
		if got := read(t, fields).Kind; got != want {
			t.Errorf("%s is %q, want %q", fields, got, want)
		}
	}
}

func TestAReplyToOnesOwnForwardIsNotOnesOwn(t *testing.T) {
	in := read(t, `"text":"fix","reply_to_message":{"message_id":1,"from":{"id":5},"text":"x","forward_origin":{"chat":{"title":"Alerts"}}}`)
	if want := (state.Quote{Text: "x", Author: "Alerts"}); in.Quote == nil || *in.Quote != want {
		t.Errorf("the quote is %+v, want %+v", in.Quote, want)
	}
}
