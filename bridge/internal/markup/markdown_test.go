package markup

import (
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	for name, c := range map[string]struct{ md, html string }{
		"styles":             {"**a** *b* ~~c~~ `d<`", "<b>a</b> <i>b</i> <s>c</s> <code>d&lt;</code>"},
		"code in bold":       {"**run `ls` now**", "<b>run </b><code>ls</code><b> now</b>"},
		"bold in Chinese":    {"**注意：**这里和**「那里」**都要改", "<b>注意：</b>这里和<b>「那里」</b>都要改"},
		"marks that are not": {"2*3*4 in ~/a or ~/b, snake_case_name", "2*3*4 in <code>~/a</code> or <code>~/b</code>, snake_case_name"},
		"names in bold":      {"**see a.md now** **/etc/hosts** **.env** **src/** **a**/**b**", "<b>see </b><code>a.md</code><b> now</b> <code>/etc/hosts</code> <b>.env</b> <b>src/</b> <b>a</b>/<b>b</b>"},
		"underscores":        {"_a_ and __b c__, *Done.*", "<i>a</i> and <b>b c</b>, <i>Done.</i>"},
		"name in a link":     {"[see a.md](https://a.example/a.md)", `<a href="https://a.example/a.md">see a.md</a>`},
		"names in Chinese":   {"把a.md改成docs/设计.md，是/否都行", "把<code>a.md</code>改成<code>docs/设计.md</code>，是/否都行"},
		"words that are not": {"e.g. v1.2, and/or 5 / 6... #12 costs $5", "e.g. v1.2, and/or 5 / 6... #12 costs $5"},
		"tabs that matter":   {"```make\nall:\n\techo ⇥\n```", "<pre><code class=\"language-make\">all:\n⇥ echo ⟨U+21E5⟩</code></pre>"},
		"heading and rule":   {"# Done\n\n---\nnext\nline", "<b>Done</b>\n\n────────\n\nnext\nline"},
		"Windows file":       {"\ufeff# Done\r\n\r\n```\r\na\r\nb\r\n```\r\n", "<b>Done</b>\n\n<pre>a\nb</pre>"},
		"raw HTML":           {"<div>\n<b>x</b> <!-- y -->\n</div>", "&lt;div&gt;\n&lt;b&gt;x&lt;/b&gt; &lt;!-- y --&gt;\n&lt;/div&gt;"},
		"escapes":            {`\*a\* &lt; \&lt; 5&nbsp;ms &#x202e;`, "*a* &lt; &amp;lt; 5 ms ⟨U+202E⟩"},
		"fence":              {"```go\nif a < b {\n\t*p = 1\n}\n```", "<pre><code class=\"language-go\">if a &lt; b {\n    *p = 1\n}</code></pre>"},
		"fence with a title": {"```js title=\"a\"\nx\n```", "js title=\"a\"\n<pre>x</pre>"},
		"empty blocks":       {"```\n```\n\n>\n\n#\n\nx", "x"},
		"lists":              {"3. a\n   - b\n     c\n4. d\n\nend", "3. a\n    • b\n        c\n4. d\n\nend"},
		"code in a list":     {"- a\n  ```\n  x\n  y\n  ```\n- b", "• a\n<pre>x\ny</pre>\n• b"},
		"nested quote":       {"a\n\n> b\n> > c", "a\n\n<blockquote>b\n\n│ c</blockquote>"},
		"link":               {"[the `docs`](https://a.example/?x=1&y=2)", `<a href="https://a.example/?x=1&amp;y=2">the </a><a href="https://a.example/?x=1&amp;y=2">docs</a>`},
		"other links":        {"[a](tg://user?id=1) [b](src/b.go) ![](c.png)", "a (tg://user?id=1) b (<code>src/b.go</code>) <code>c.png</code>"},
		"misleading link":    {"[bank.example](https://bank.example.evil.example)", "<code>bank.example</code> (https://bank.example.evil.example)"},
		"link definition":    {"[1]: https://a.example", "[1]: https://a.example"},
		"secret in a link":   {"[db](https://me:hunter2@a.example)", "db (https://me:•••@a.example)"},
		"escaped secret":     {`ghp\_` + keyBody, "ghp_•••"},
		"narrow table":       {"Result:\n| 名称 | n |\n|---|--:|\n| `a\\|b` | 10 |\n| 中 | 2 | extra |", "Result:\n\n<pre>名称   n\n---------------\na|b   10\n中     2  extra</pre>"},
		"wide table": {
			"File | Change | Note\n-|-|-\n`a.go` | " + strings.Repeat("long ", 9) + "|\nb.go | none |",
			"Note\n\n<b>File:</b> <code>a.go</code>\n<b>Change:</b> " + strings.Repeat("long ", 8) + "long\n\n<b>File:</b> <code>b.go</code>\n<b>Change:</b> none",
		},
	} {
		if got := Markdown(c.md); got != c.html {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.html)
		}
	}
}

func TestTangledMarkdownStaysText(t *testing.T) {
	for _, unit := range []string{"[a](", "*a_ ", "> ", "- "} {
		if md := "**b**\n\n" + strings.Repeat(unit, 100_000) + "x"; Plain(Markdown(md)) != md {
			t.Errorf("a long run of %q was not kept as it is", unit)
		}
	}
	if long := strings.Repeat("A **usual** paragraph with `code`.\n\n", 20_000); !strings.HasPrefix(Markdown(long), "A <b>usual</b>") {
		t.Error("a long and ordinary text was not rendered")
	}
}

// BenchmarkHostile tries each pattern at sizes on both sides of what is still parsed.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{
		"[a](", "[", "![", "![a](b)", "*a_ ", "*a **b ", "a* ", "~~a ", "`a``", "<a", "> ", "- ", "- a\n", "> a\n", "|a", "a|b\n-|-\n", "\n", "a\n",
		"&a", "a://b:c", "字", "SG.", "key=", "key=a.", " PRIVATE KEY-----", "a.bc ", "**/", "\\a", "token=", "a ", "$", "=", "+", "a+", "eyJaaaaaaaaaaaaaaaaaaaaaa.", "\x1b", strings.Repeat("- ", 40) + "a\n",
	} {
		b.Run(unit[:min(len(unit), 10)], func(b *testing.B) {
			for b.Loop() {
				for _, size := range []int{1_500, 9_000, 14_000, 20_000, 1 << 20} {
					Split(Markdown(strings.Repeat(unit, size/len(unit))), 3800)
				}
			}
		})
	}
}
