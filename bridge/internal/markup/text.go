// Package markup turns text from a model or a user into Telegram's HTML:
// secrets masked, hidden characters shown, Markdown rendered, and long text
// split into parts that Telegram takes.
package markup

import (
	"strings"
	"unicode/utf16"

	"kirohook/bridge/visible"
)

// Telegram turns each tab into one space, in code too.
const (
	tabMark, markedTab = "⇥", "⇥ "
	spacedTab          = "    "
)

// Code prepares a command or a diff for HTML, with a mark for each tab. It adds no tags.
func Code(s string) string {
	s = strings.ReplaceAll(visible.Text(Mask(s)), tabMark, "⟨U+21E5⟩")
	return escape(strings.ReplaceAll(s, "\t", markedTab))
}

// Text prepares prose for HTML. It sets as code the names that Telegram would
// make tappable, so HTML that puts it between tags needs Flatten.
func Text(s string) string {
	return withNames(strings.ReplaceAll(visible.Prose(MaskWidely(s)), "\t", spacedTab))
}

// Plain is the text that a reader sees of some HTML.
func Plain(html string) string {
	var out strings.Builder
	for html != "" {
		var next token
		if next, html = scan(html); !next.isTag() {
			out.WriteString(next.text)
		}
	}
	return out.String()
}

// Len is the length of Plain(html) in UTF-16 units, as Telegram counts it.
func Len(html string) int { return units(Plain(html)) }

func units(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func escape(s string) string {
	s = strings.ReplaceAll(s, "&", "&amp;")
	s = strings.ReplaceAll(s, "<", "&lt;")
	return strings.ReplaceAll(s, ">", "&gt;")
}
