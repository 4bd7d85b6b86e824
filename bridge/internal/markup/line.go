package markup

import (
	"strings"
	"unicode/utf16"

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

// Short is someone else's text as one short line. It is masked before it is
// cut, since half a secret has no shape to know it by.
func Short(text string, limit int) string {
	return Clip(visible.Line(Mask(strings.TrimSpace(text))), limit)
}

// Line is someone else's text as HTML: masked, on one line, and cut at limit.
func Line(text string, limit int) string { return Text(Short(text, limit)) }
