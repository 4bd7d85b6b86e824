package message

import (
	"cmp"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Error writes a failed turn or an error notice.
func (l Lang) Error(message, kind string, footer Footer) []state.Message {
	return l.TaskError(message, kind, "", footer)
}

// TaskError is Error with the task that failed.
func (l Lang) TaskError(message, kind, task string, footer Footer) []state.Message {
	unknown := l.say(words.ErrorUnknown)
	write := func(text string) string {
		return paragraphs("❌ ERROR: "+text, l.say(words.ErrorType, words.Safe(cmp.Or(Line(kind, 200), unknown))), l.withTask(footer, task))
	}
	if parts, fits := inParts(write(cmp.Or(markup.Text(strings.TrimSpace(message)), unknown)), false); fits {
		return parts
	}
	return append(Parts(write(Line(message, 1000)), false), attach("error.txt", footer.html(), visible.Prose(markup.MaskWidely(message))))
}

// ReportedReply writes a confirm_reply notice, which is hearsay and settles nothing.
func (l Lang) ReportedReply(n state.Notice, footer Footer) []state.Message {
	command := "<code>" + markup.Code(n.OriginalCommand) + "</code>"
	var said string
	switch strings.ToUpper(strings.TrimSpace(n.Action)) {
	case "RUN":
		said = paragraphs(l.say(words.YouApproved)+command, l.say(words.Continuing))
	case "REJECT":
		said = l.say(words.YouRejected) + command
	default:
		said = "ℹ️ " + Line(n.Action, 100) + " " + command
	}
	mark := l.say(words.ReplyReported)
	if n.UserID != "" {
		mark += " (" + Line(n.UserID, 40) + ")"
	}
	whole := paragraphs(said, mark, footer.html())
	if parts, fits := inParts(whole, false); fits {
		return parts
	}
	return []state.Message{attach("reply.txt", paragraphs(mark, footer.html()), markup.Plain(whole))}
}
