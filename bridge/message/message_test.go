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

func TestAHugeQuestionGoesAsAFile(t *testing.T) {
	text := strings.Repeat("Which one? ", 20_000)
	r := state.Request{ID: "k7m2x4", Kind: state.KindQuestion, Questions: []state.Question{{Text: text, Options: []state.Option{{Label: "This"}}}}}
	parts := English.Card(Card{Request: r})
	if len(parts) != 2 || parts[0].File == nil || len(parts[1].Buttons) == 0 {
		t.Fatalf("got %d messages, want a file and the card", len(parts))
	}
	if all := string(parts[0].File.Data); !strings.Contains(all, text) || !strings.HasSuffix(all, "• This") {
		t.Error("the file lacks some of the question")
	}
}

func TestBlankTextFallsBack(t *testing.T) {
	r := request()
	r.Reason, r.Why = " \n", "changes files"
	for want, parts := range map[string][]state.Message{
		"Reason: changes files\nRisk: medium\n": English.Card(Card{Request: r}),
		"PHASE_COMPLETE: Done\n":                English.Report(Report{Footer: Footer{Title: " "}, Content: "Done"}),
		"ERROR: unknown\n":                      English.Error("\n", "", Footer{}),
	} {
		if text := seen(t, parts); !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
}
