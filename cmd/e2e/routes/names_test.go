package routes

import (
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

// shown sends a message through a route, and returns it as Telegram shows it.
func shown(t *testing.T, m state.Message) faketelegram.Message {
	t.Helper()
	tg := faketelegram.Start(t)
	equal(t, "result", send(t, ownBot(t, tg, group), m).Result, "200 OK")
	return tg.Next("")
}

func tappable(m faketelegram.Message) []string {
	return slices.Concat(m.Marked("url"), m.Marked("bot_command"), m.Marked("mention"))
}

func TestNamesArriveAsWritten(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"I changed pkg/__init__.py and __main__.py.", "__init__ calls self.__dict__ and __repr__()", "See README.md, setup.sh (and main.rs).",
		"Match *.go and *.ts, or src/**/*.py and lib/**/*.md", "Skip **/node_modules/** and **/*.snap", "Both *_test.go and test_*.py, foo* and bar*",
		"Try *test*.go, then a/*/b/*/c", "It takes *args and **kwargs", "In _config.yml and docs/_posts_/a_.md", `C:\src\_build\*.obj matches \d+\.txt`,
		"Send /stop or /kiro_undo, run ./deploy in /tmp or ~/work", "Install @types/node for @Override", "A vector<std::string> and handlers[0](event)",
		"app/[id]/(shop)/page.tsx", "已修改README.md和docs/设计.md，请运行 /review。",
	} {
		got := shown(t, message.English.Report(message.Report{Content: text, Footer: message.Footer{Project: "a.io", Title: "Fix main.py"}})[0])
		if !got.Has("\n"+text+"\n") || len(tappable(got)) > 0 {
			t.Errorf("%q came as %q, with taps on %q", text, got.Text, tappable(got))
		}
	}
}

func TestOnlyAddressesAreTappableInAnAgentsWords(t *testing.T) {
	t.Parallel()
	const address = "https://a.example/docs/README.md"
	const text = "edit main.py, /stop and see " + address
	request := state.Request{ID: "a2a2a2", Command: "make", Reason: text, Risk: "low", Title: "Fix setup.sh"}
	question := state.Request{Kind: state.KindQuestion, Questions: []state.Question{{Text: text, Options: []state.Option{{Label: "use lib.rs"}}}}}
	for name, parts := range map[string][]state.Message{
		"card": message.English.Card(message.Card{Request: request}), "question": message.English.Card(message.Card{Request: question}),
		"error":  message.English.Error(text, "a.py", message.Footer{}),
		"report": message.English.Report(message.Report{Content: "x\n\n**" + text + "**", Files: []state.FileChange{{Path: "a.md"}}}),
	} {
		equal(t, name, strings.Join(tappable(shown(t, parts[0])), " "), address)
	}
}

func TestAChangeOfTabsToSpacesShows(t *testing.T) {
	t.Parallel()
	edit := state.Request{ID: "a2a2a2", Command: "edit Makefile", Risk: "low", Diff: "@@ -1 +1 @@\n-\tgo build\n+ go build\n"}
	if card := shown(t, message.English.Card(message.Card{Request: edit})[0]); !card.Has("-⇥ go build\n+ go build") {
		t.Errorf("the card is %q", card.Text)
	}
	report := shown(t, message.English.Report(message.Report{Content: "Now:\n```go\nif a {\n\tif b {\n\t\tc()\n```"})[0])
	if !report.Has("if a {\n    if b {\n        c()") {
		t.Errorf("the report is %q", report.Text)
	}
}
