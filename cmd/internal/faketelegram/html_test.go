package faketelegram

import (
	"strings"
	"testing"
)

func TestVisibleReadsWhatTelegramTakes(t *testing.T) {
	for html, want := range map[string]string{
		`<b>a <i>b</i></b> > c`:                                     "a b > c",
		`&lt;&amp;&quot;&#39;&#x4e2d; &nbsp; a&b`:                   `<&"'中 &nbsp; a&b`,
		`<pre><code class="language-go">x</code></pre>`:             "x",
		`<blockquote expandable><a href="h?a>b">x</a></blockquote>`: "x",
		"<b>" + strings.Repeat("😀", 2048) + "</b>":                  strings.Repeat("😀", 2048),
	} {
		if got, err := Visible(html); got != want || err != nil {
			t.Errorf("%.60q: got %.60q, %v", html, got, err)
		}
	}
}

func TestVisibleRefusesWhatTelegramRefuses(t *testing.T) {
	for html, want := range map[string]string{
		"a < b":                          "can't parse entities",
		"a<br>b":                         "Unsupported start tag",
		"<b>a":                           "Can't find end tag",
		"a</b>":                          "Unexpected end tag",
		"<b><i>a</b></i>":                "Unmatched end tag",
		"<span>a</span>":                 "tg-spoiler",
		"<code><b>a</b></code>":          "can't be inside",
		"<b> </b>":                       "empty",
		"\xff":                           "UTF-8",
		strings.Repeat("😀", 2049):        "message is too long",
		strings.Repeat("<b>a</b>", 4097): "text is too long",
	} {
		if _, err := Visible(html); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", html, err, want)
		}
	}
}
