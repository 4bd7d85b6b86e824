package markup

import (
	"strings"

	"kirohook/bridge/internal/clip"
	"kirohook/bridge/visible"
)

// Short is someone else's text as one short line. It is masked before it is
// cut, since half a secret has no shape to know it by.
func Short(text string, limit int) string {
	return clip.Text(visible.Line(MaskWidely(strings.TrimSpace(text))), limit)
}

// Line is someone else's text as HTML: masked, on one line, and cut at limit.
func Line(text string, limit int) string { return Text(Short(text, limit)) }
