package message

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/markup"
)

// Clip shortens text to at most limit UTF-16 units, and shows that it did.
func Clip(text string, limit int) string { return clip.Text(text, limit) }

// Line is someone else's text as HTML: masked, on one line, and cut at limit.
func Line(text string, limit int) string { return markup.Line(text, limit) }

// Label is someone else's text as a button's label, which may not be empty.
func Label(text string) string { return cmp.Or(markup.Short(text, 56), "—") }

// paragraphs joins the parts that are not empty with empty lines.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n\n")
}
