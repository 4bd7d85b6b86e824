package markup

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplit(t *testing.T) {
	for name, c := range map[string]struct {
		html  string
		limit int
		parts []string
	}{
		"fits":            {"<b>a&amp;b</b>", 3, []string{"<b>a&amp;b</b>"}},
		"blank":           {"<b> </b>\n", 9, nil},
		"paragraph first": {"one two\n\nsix\nten end", 15, []string{"one two\n\n", "six\nten end"}},
		"inside bold":     {"<b>one <i>two six</i></b>", 9, []string{"<b>one <i>two </i></b>", "<b><i>six</i></b>"}},
		"between tags":    {"<b>abc</b><i>def</i>", 3, []string{"<b>abc</b>", "<i>def</i>"}},
		"sentence":        {"先改这里。再改，那里", 8, []string{"先改这里。", "再改，那里"}},
		"UTF-16":          {"😀😀😀", 5, []string{"😀😀", "😀"}},
		"whole emoji":     {"abcdef👩\u200d💻", 10, []string{"abcdef", "👩\u200d💻"}},
		"trailing space":  {"<pre>abcd\n\n</pre>", 4, []string{"<pre>abc</pre>", "<pre>d\n\n</pre>"}},
		"code": {
			"<pre><code class=\"language-go\">a &lt; b\n  c</code></pre>", 7,
			[]string{"<pre><code class=\"language-go\">a &lt; b\n</code></pre>", "<pre><code class=\"language-go\">  c</code></pre>"},
		},
	} {
		if got := Split(c.html, c.limit); !slices.Equal(got, c.parts) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.parts)
		}
	}
}

func TestSplitKeepsToTelegramsOtherLimits(t *testing.T) {
	link := `<a href="https://a.example/` + strings.Repeat("x", 900) + `">a</a> `
	for _, html := range []string{strings.Repeat("<b>a</b> ", 500), strings.Repeat(link, 80)} {
		parts := Split(html, 4096)
		for _, part := range parts {
			if entities := strings.Count(part, "</"); entities > 100 || len(part) > 32768 {
				t.Errorf("a part has %d entities and %d bytes", entities, len(part))
			}
		}
		if strings.Join(parts, "") != html {
			t.Error("the parts do not join to the whole")
		}
	}
}

func TestLongSpaceInCodeIsKept(t *testing.T) {
	command := "ls" + strings.Repeat(" ", 9000) + "; reboot" + strings.Repeat("\n", 9000)
	whole := Code(command)
	if got := Plain(strings.Join(Split("<pre>"+whole+"</pre>", 3800), "")); got != Plain(whole) {
		t.Errorf("the parts have %d of %d bytes", len(got), len(Plain(whole)))
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{
		"**a `b`** [c](https://d.example)\n\n> - e\n> > f", "a|b\n-|-\nc|d|e", "```go\nx\n```", "https://a:b@c;d TOKEN=" + keyBody, "\xff\u202e😀<&",
	} {
		f.Add(seed, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		limit := int(size) + 2
		for _, syntax := range "$`;&|<>(){}'\" \n#*?!" {
			if strings.Count(Mask(text), string(syntax)) != strings.Count(text, string(syntax)) {
				t.Fatalf("masking hid a %q: %q", syntax, Mask(text))
			}
		}
		for _, html := range []string{Markdown(text), "<pre>" + Code(text) + "</pre>"} {
			var joined strings.Builder
			for _, part := range Split(html, limit) {
				if Len(part) > limit || strings.TrimSpace(Plain(part)) == "" || !utf8.ValidString(part) || !balanced(part) {
					t.Fatalf("bad part %q of %q", part, html)
				}
				joined.WriteString(Plain(part))
			}
			if ink := func(s string) string { return strings.Join(strings.Fields(s), "") }; ink(joined.String()) != ink(Plain(html)) {
				t.Fatalf("%q was split into %q", html, joined.String())
			}
		}
	})
}

func balanced(html string) bool {
	var open []string
	for html != "" {
		var next token
		switch next, html = scan(html); {
		case !next.isTag():
		case !next.closes():
			open = append(open, next.name())
		case len(open) == 0 || open[len(open)-1] != next.name():
			return false
		default:
			open = open[:len(open)-1]
		}
	}
	return len(open) == 0
}
