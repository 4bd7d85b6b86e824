package message

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/visible"
)

// Clip shortens text to at most limit UTF-16 units, and shows that it did.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for i, r := range text {
		if count < limit {
			cut = i
		}
		if count += utf16.RuneLen(r); count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// short is someone else's text as one short line. It is masked before it is
// cut, since half a secret has no shape to know it by.
func short(text string, limit int) string {
	return Clip(visible.Line(markup.Mask(strings.TrimSpace(text))), limit)
}

// Line is someone else's text as HTML: masked, on one line, and cut at limit.
func Line(text string, limit int) string { return markup.Text(short(text, limit)) }

// Label is someone else's text as a button's label, which may not be empty.
func Label(text string) string { return cmp.Or(short(text, 56), "—") }

// paragraphs joins the parts that are not empty with empty lines.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n\n")
}
