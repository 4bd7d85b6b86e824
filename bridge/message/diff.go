package message

import (
	"strings"
	"unicode/utf8"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Diff writes a session's diff, as messages or as a file.
func (l Lang) Diff(diff string, footer Footer) []state.Message {
	heading := l.say(words.DiffHeading)
	if len(diff) <= utf8.UTFMax*mostParts*state.MaxText { // A longer one is not worth rendering.
		if parts, fits := inParts(paragraphs(heading, diffBlock(diff), footer.html()), false); fits {
			return parts
		}
	}
	return []state.Message{attach("session.diff", paragraphs(heading, footer.html()), visible.Text(markup.MaskWidely(diff)))}
}

func diffBlock(diff string) string {
	return `<pre><code class="language-diff">` + markup.Code(markup.MaskWidely(strings.TrimRight(diff, "\n"))) + "</code></pre>"
}
