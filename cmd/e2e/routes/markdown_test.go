package routes

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

// Each W becomes a word that occurs once, so that a lost one is noticed.
var pieces = []string{
	"W", "W W", " ", "\n", "\n\n", "\r\n", "\t", "    ", "  \n", "*", "**", "***", "_", "__", "~~", "`", "``", "\\", "|",
	"[", "]", "(", ")", "![", "](", "<", ">", "&", "\"", "#", "&amp;", "&#0;", "&nbsp;", "<b>", "</code>", "<!-- W -->", "<br>",
	"**W**", "*W `W` W*", "~~W~~", "**W：**中文", "[W](https://a.example/W)", "[W `W`](javascript:W \"W\")", "![W](W.png)",
	"[![W](https://a.example/W)](https://b.example/W)", "<https://a.example/W>", "\n\n[W]: https://a.example/W\n", "[](https://a.example/W)",
	"\n# ", "\n===\n", "\n---\n", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n> > ", "\n> - ", "\n- > ", "\n- [ ] W", "\n-\n", "\n>\n",
	"\n```\n", "\n```go\n", "\n~~~ W W\n", "\n  ```\n  W\n  ```\n", "\n> ```\n> W\n> ```\n", "\n<div>\nW\n</div>\n",
	"\n\n| W | W |\n|---|--:|\n", "| W | `W` | W |\n", "W | [W](https://a.example/W)\n", "\n-|-\n", "\n||\n|-|\n",
	"中文。", "😀", "👩\u200d💻", "\u202e", "\x00", "\x1b[0m", "\xff", "\u3000", "\u00a0",
}

func markdown(t *rapid.T) (md string, words []string) {
	run := rapid.Custom(func(t *rapid.T) string {
		some := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces")
		return strings.Repeat(strings.Join(some, ""), rapid.SampledFrom([]int{1, 1, 1, 1, 1, 2, 40, 250}).Draw(t, "times"))
	})
	var out strings.Builder
	for i, between := range strings.Split(strings.Join(rapid.SliceOfN(run, 1, 12).Draw(t, "runs"), ""), "W") {
		if i > 0 {
			words = append(words, fmt.Sprintf("é%dé", i))
			out.WriteString(words[i-1])
		}
		out.WriteString(between)
	}
	return out.String(), words
}

func TestAnyMarkdownReachesTelegramWhole(t *testing.T) {
	word, link := regexp.MustCompile(`é\d+é`), regexp.MustCompile(`<a href="([^"]*)"`)
	var split, filed int
	rapid.Check(t, func(t *rapid.T) {
		md, words := markdown(t)
		parts := message.English.Report(message.Report{Content: md})
		var shown, elsewhere strings.Builder
		for _, part := range parts {
			shown.WriteString(accepted(t, part))
			for _, target := range link.FindAllStringSubmatch(part.HTML, -1) {
				elsewhere.WriteString(html.UnescapeString(target[1]))
			}
			if part.File != nil {
				elsewhere.Write(part.File.Data)
				filed++
			}
		}
		if len(parts) > 4 {
			t.Fatalf("%d messages", len(parts))
		} else if len(parts) > 1 && parts[len(parts)-1].File == nil {
			split++
		}
		found := map[string]bool{}
		for _, w := range word.FindAllString(shown.String()+elsewhere.String(), -1) {
			found[w] = true
		}
		for _, w := range words {
			if !found[w] && !strings.Contains(shown.String(), w) {
				t.Fatalf("%s was lost", w)
			}
		}
	})
	if split == 0 || filed == 0 {
		t.Errorf("the inputs were too short: %d were split, and %d went as a file", split, filed)
	}
}

// accepted gives the text that Telegram shows of a message that it must take.
func accepted(t *rapid.T, part state.Message) string {
	if part.File != nil && part.HTML == "" {
		return ""
	}
	text, err := faketelegram.Visible(part.HTML)
	if err != nil {
		t.Fatalf("Telegram refuses %q: %v", part.HTML, err)
	}
	if units, entities := len(utf16.Encode([]rune(text))), strings.Count(part.HTML, "</"); units > state.MaxText || entities > 100 {
		t.Fatalf("a part has %d units and %d entities", units, entities)
	}
	return text
}
