package message

import (
	"cmp"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Error writes a failed turn or an error notice.
func (l Lang) Error(message, kind string, footer Footer) []state.Message {
	unknown := l.pick("未知", "unknown")
	write := func(text string) string {
		return paragraphs("❌ ERROR: "+text, l.pick("类型: ", "Type: ")+cmp.Or(Line(kind, 200), unknown), footer.html())
	}
	if parts, fits := inParts(write(cmp.Or(markup.Text(strings.TrimSpace(message)), unknown)), false); fits {
		return parts
	}
	return append(Parts(write(Line(message, 1000)), false), attach("error.txt", footer.html(), visible.Prose(markup.Mask(message))))
}

// ReportedReply writes a confirm_reply notice, which is hearsay and settles nothing.
func (l Lang) ReportedReply(n state.Notice, footer Footer) []state.Message {
	command := "<code>" + markup.Code(n.OriginalCommand) + "</code>"
	var said string
	switch strings.ToUpper(strings.TrimSpace(n.Action)) {
	case "RUN":
		said = paragraphs(l.youApproved()+command, l.continuing())
	case "REJECT":
		said = l.youRejected() + command
	default:
		said = "ℹ️ " + Line(n.Action, 100) + " " + command
	}
	mark := l.pick("由智能体转述，并非 KiroHook 收到的回答。", "Reported by the agent: not an answer that KiroHook received.")
	if n.UserID != "" {
		mark += " (" + Line(n.UserID, 40) + ")"
	}
	whole := paragraphs(said, mark, footer.html())
	if parts, fits := inParts(whole, false); fits {
		return parts
	}
	return []state.Message{attach("reply.txt", paragraphs(mark, footer.html()), markup.Plain(whole))}
}
