package message

import (
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// LastReply writes a session's last reply again, in up to four messages or else as a file. note is HTML.
func (l Lang) LastReply(reply, note string, footer Footer) []state.Message {
	if parts, fits := inParts(paragraphs("💬", markup.Markdown(Clip(reply, mostMarkdown)), note, footer.html()), true); fits && len(reply) <= mostMarkdown {
		return parts
	}
	return []state.Message{attach("reply.md", paragraphs(l.say(words.ReplyIsInFile), note, footer.html()), visible.Prose(markup.MaskWidely(reply)))}
}
