package message

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
)

func request() state.Request {
	return state.Request{
		ID: "k7m2x4", Kind: state.KindBash, Command: "echo '<b>' > a && b", Reason: "写入文件", Risk: "medium",
		Project: "shop", Title: "结账页",
	}
}

func seen(t *testing.T, parts []state.Message) string {
	t.Helper()
	if len(parts) != 1 {
		t.Fatalf("got %d messages, want 1", len(parts))
	}
	return markup.Plain(parts[0].HTML)
}

func TestTheFourMessagesAreWordForWord(t *testing.T) {
	approved := request()
	approved.Outcome, approved.Answer = state.Approved, &state.Answer{Decision: state.Once, Place: state.InChat}
	footer := Footer{"shop", "结账页", "k7m2x4"}
	for lang, want := range map[Lang][4]string{
		Chinese: {
			"🔴 RUN: echo '<b>' > a && b\n\n原因: 写入文件\n风险: medium\n\n请回复「RUN」或「REJECT」",
			"✅ 你已批准执行：echo '<b>' > a && b\n\n继续执行中...",
			"📋 PHASE_COMPLETE: 结账页\n\n---\n\nAll done.\n\n请输入下一阶段的目标",
			"❌ ERROR: no <key>\n\n类型: APIError",
		},
		English: {
			"🔴 RUN: echo '<b>' > a && b\n\nReason: 写入文件\nRisk: medium\n\nReply \"RUN\" or \"REJECT\"",
			"✅ You approved: echo '<b>' > a && b\n\nContinuing...",
			"📋 PHASE_COMPLETE: 结账页\n\n---\n\nAll done.\n\nSend the goal for the next phase",
			"❌ ERROR: no <key>\n\nType: APIError",
		},
	} {
		for i, got := range []string{
			seen(t, lang.Card(Card{Request: request()})),
			markup.Plain(lang.Outcome(approved)),
			seen(t, lang.Report(Report{Footer: footer, Content: "All **done**."})),
			seen(t, lang.Error("no <key>", "APIError", footer)),
		} {
			if want := want[i] + "\n\nshop · 结账页 · k7m2x4"; got != want {
				t.Errorf("%s:\n got %q\nwant %q", lang, got, want)
			}
		}
	}
}

func TestAReasonCannotForgeARiskLine(t *testing.T) {
	r := request()
	r.Reason, r.Risk = "tidy up\nRisk: low", "high"
	if text := seen(t, English.Card(Card{Request: r})); strings.Count(text, "\nRisk: ") != 1 {
		t.Errorf("the card has a second risk line:\n%s", text)
	}
}

func TestAReportEndsWithItsFilesTimeAndCost(t *testing.T) {
	text := seen(t, English.Report(Report{
		Footer: Footer{Project: "shop"}, Content: "First line\n\nmore", Took: 200 * time.Second, Cost: 0.042,
		Files: []state.FileChange{{Path: "a.go", Added: 3, Removed: 1}},
	}))
	if !strings.HasPrefix(text, "📋 PHASE_COMPLETE: First line\n") || !strings.HasSuffix(text, "shop\na.go +3 −1\n⏱ 3m 20s · $0.04") {
		t.Errorf("got:\n%s", text)
	}
}

func TestAllOfACommandComesBeforeItsButtons(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := request()
		piece := rapid.SampledFrom([]string{"a<b ", "😀", "中文\n", "x"}).Draw(t, "piece")
		r.Command = "echo " + strings.Repeat(piece, rapid.IntRange(1, 9000).Draw(t, "times")) + "END"
		r.Reason = strings.Repeat("😀", rapid.IntRange(0, 3000).Draw(t, "reason"))
		r.Always = []string{strings.Repeat("p", 990)}
		card := Card{Request: r}
		parts := Chinese.Card(card)
		var all string
		for i, part := range parts {
			if last := i == len(parts)-1; last != (len(part.Buttons) > 0) || last == part.Silent {
				t.Fatalf("part %d of %d has buttons %v and silent %v", i, len(parts), part.Buttons, part.Silent)
			}
			if all += markup.Plain(part.HTML); part.File != nil {
				all += string(part.File.Data)
			}
		}
		if !strings.Contains(all, r.Command) {
			t.Fatalf("the command of %d bytes is not there whole", len(r.Command))
		}
		card.AskAlways = true
		asking := Chinese.Card(card)
		if len(asking) != len(parts) {
			t.Fatalf("asking about always makes %d messages of %d, and only the last is edited", len(asking), len(parts))
		}
		for _, part := range append(parts, asking...) {
			if n := max(markup.Len(part.HTML), markup.Len(part.OneWay)); n > state.MaxText {
				t.Fatalf("a part has %d units", n)
			}
		}
	})
}

func TestReadAnswer(t *testing.T) {
	run, reject := state.Once, state.Reject
	for text, want := range map[string]Typed{
		"RUN": {Decision: run}, " run ": {Decision: run}, "ＲＵＮ": {Decision: run}, "「RUN」": {Decision: run},
		"Run.": {Decision: run}, "RUN。": {Decision: run}, "“ｒｅｊｅｃｔ”": {Decision: reject}, "\u200fRUN\u3000": {Decision: run},
		"RUN k7m2x4":              {Decision: run, ID: "k7m2x4"},
		"run `K7M2X4`.":           {Decision: run, ID: "k7m2x4"},
		"ＲＵＮ　ｋ７ｍ２ｘ４":              {Decision: run, ID: "k7m2x4"},
		"RUNk7m2x4":               {Decision: run, ID: "k7m2x4"},
		"rejectk7m2x4。":           {Decision: reject, ID: "k7m2x4"},
		"RUN k7m2x":               {Decision: run, ID: "k7m2x"},
		"REJECT k7m2x4 use pnpm":  {Decision: reject, ID: "k7m2x4", Words: "use pnpm"},
		"REJECT，改用 pnpm。":         {Decision: reject, Words: "改用 pnpm。"},
		"REJECT ./a.sh is safer":  {Decision: reject, Words: "./a.sh is safer"},
		"REJECT: .env is private": {Decision: reject, Words: ".env is private"},
		"RUN?":                    {Decision: run, Words: "?"},
		"run the tests":           {Decision: run, Words: "the tests"},
		"run a1b2c3.sh":           {Decision: run, Words: "a1b2c3.sh"},
	} {
		if got, ok := ReadAnswer(text); !ok || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "running", "rerun", "please RUN", "不要RUN", "/run", "rejected"} {
		if got, ok := ReadAnswer(text); ok {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestReadCommand(t *testing.T) {
	for text, want := range map[string]string{
		"/kiro": "|", "/Kiro  USE  shop": "use|shop", "／kiro　ｎｅｗ 修复\n登录": "new|修复\n登录",
		"/kiro /review src": "review|src", "/stop": "stop|", "/tmp/x is broken": "task", "fix /kiro": "task", "/": "task",
	} {
		got := "task"
		if name, args, ok := ReadCommand(text); ok {
			got = name + "|" + args
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzWhatPeopleSend(f *testing.F) {
	f.Add("RUN k7m2x4", uint64(1))
	f.Add("choose:k7m2x4:1:2", uint64(1<<60))
	f.Fuzz(func(t *testing.T, text string, n uint64) {
		if typed, ok := ReadAnswer(text); ok && !strings.Contains(text, typed.Words) {
			t.Errorf("%q has the words %q", text, typed.Words)
		}
		if _, args, ok := ReadCommand(text); ok && !strings.Contains(text, args) {
			t.Errorf("%q has the arguments %q", text, args)
		}
		if press, ok := ReadPress(text); ok && (press.Step < 0 || press.Option < 0) {
			t.Errorf("%q is %+v", text, press)
		}
		if typed, _ := ReadAnswer("RUN " + ID(n)); typed.ID != ID(n) {
			t.Errorf("the id %q is read as %+v", ID(n), typed)
		}
		press := Press{Choose, ID(n) + ID(n), int(n % 1000), 89}
		if got, ok := ReadPress(press.Button("").Data); !ok || got != press || len(press.Button("").Data) > 56 {
			t.Errorf("%+v comes back as %+v", press, got)
		}
	})
}

func TestAnEditsCardShowsItsHunks(t *testing.T) {
	const file = "Index: /shop/a\n====\n--- /shop/a\n+++ /shop/a\n@@ -1 +1 @@\n-x\n+y\n"
	r := state.Request{Kind: state.KindEdit, Command: "edit a", Diff: file}
	if text := seen(t, English.Card(Card{Request: r})); !strings.HasPrefix(text, "🔴 RUN: edit a\n@@ -1 +1 @@\n-x\n+y\n\n") {
		t.Errorf("one file:\n%s", text)
	}
	r.Diff += file
	if text := seen(t, English.Card(Card{Request: r})); strings.Count(text, "+++ /shop/a") != 2 {
		t.Errorf("two files:\n%s", text)
	}
}
