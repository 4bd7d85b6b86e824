package message

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Report is what a finished turn's report shows.
type Report struct {
	Footer Footer
	// Content is Markdown.
	Content, Hint string
	Files         []state.FileChange
	Took          time.Duration
	Cost          float64
}

// mostMarkdown is the longest text that is rendered whole. It is more than
// four messages can hold, however much of it is markup.
const mostMarkdown = 128 << 10

// Report writes a report, in up to four messages, or else its start and a file.
func (l Lang) Report(r Report) []state.Message {
	hint := cmp.Or(line(r.Hint, 1000), l.pick("请输入下一阶段的目标", "Send the goal for the next phase"))
	content := markup.Markdown(Clip(r.Content, mostMarkdown))
	first, _, _ := strings.Cut(strings.TrimSpace(markup.Plain(content)), "\n")
	head := "📋 PHASE_COMPLETE: " + line(cmp.Or(r.Footer.Title, first, r.Footer.Project), 100)
	ending := strings.TrimSpace(r.Footer.html() + "\n" + l.work(r))

	parts := Parts(paragraphs(head, "---", content, hint, ending), false)
	if len(parts) <= mostParts && len(r.Content) <= mostMarkdown {
		return parts
	}
	var start string
	if pieces := markup.Split(content, 1000); len(pieces) > 0 {
		start = pieces[0]
	}
	cut := l.pick("…（内容过长，全文见下方文件）", "… (Too long for the chat: all of it is in the file below.)")
	return append(Parts(paragraphs(head, "---", start, cut, hint, ending), false),
		attach("report.md", r.Footer.html(), visible.Prose(markup.Mask(r.Content))))
}

// work is the files that a turn changed, its time and its cost.
func (l Lang) work(r Report) string {
	const mostFiles = 8
	var lines, totals []string
	for _, file := range r.Files[:min(len(r.Files), mostFiles)] {
		lines = append(lines, fmt.Sprintf("<code>%s</code> +%d −%d", line(file.Path, 80), file.Added, file.Removed))
	}
	if more := len(r.Files) - mostFiles; more > 0 {
		lines = append(lines, fmt.Sprintf(l.pick("…另有 %d 个文件（/kiro diff）", "… and %d more (/kiro diff)"), more))
	}
	if r.Took > 0 {
		totals = append(totals, "⏱ "+Duration(r.Took))
	}
	if r.Cost >= 0.01 {
		totals = append(totals, fmt.Sprintf("$%.2f", r.Cost))
	} else if r.Cost > 0 {
		totals = append(totals, fmt.Sprintf("$%.4f", r.Cost))
	}
	return strings.Join(append(lines, strings.Join(totals, " · ")), "\n")
}

// Error writes a failed turn or an error notice.
func (l Lang) Error(message, kind string, footer Footer) []state.Message {
	unknown := l.pick("未知", "unknown")
	write := func(text string) string {
		return paragraphs("❌ ERROR: "+text, l.pick("类型: ", "Type: ")+cmp.Or(line(kind, 200), unknown), footer.html())
	}
	if parts := Parts(write(cmp.Or(markup.Text(message), unknown)), false); len(parts) <= mostParts {
		return parts
	}
	return append(Parts(write(line(message, 1000)), false), attach("error.txt", footer.html(), visible.Prose(markup.Mask(message))))
}

// ReportedReply writes a confirm_reply notice, which is hearsay and settles nothing.
func (l Lang) ReportedReply(n state.Notice, footer Footer) []state.Message {
	command := "<code>" + markup.Code(n.OriginalCommand) + "</code>"
	var said string
	switch strings.ToUpper(strings.TrimSpace(n.Action)) {
	case "RUN":
		said = paragraphs(l.pick("✅ 你已批准执行：", "✅ You approved: ")+command, l.pick("继续执行中...", "Continuing..."))
	case "REJECT":
		said = l.pick("🚫 你已拒绝执行：", "🚫 You rejected: ") + command
	default:
		said = "ℹ️ " + line(n.Action, 100) + " " + command
	}
	mark := l.pick("由智能体转述，并非 KiroHook 收到的回答。", "Reported by the agent: not an answer that KiroHook received.")
	if n.UserID != "" {
		mark += " (" + line(n.UserID, 40) + ")"
	}
	whole := paragraphs(said, mark, footer.html())
	if parts := Parts(whole, false); len(parts) <= mostParts {
		return parts
	}
	return []state.Message{attach("reply.txt", paragraphs(mark, footer.html()), markup.Plain(whole))}
}

// Digest gathers the plain texts of reports that waited long into one message.
func (l Lang) Digest(reports []string) state.Message {
	head := fmt.Sprintf(l.pick("📋 %d 份未能及时发出的报告", "📋 %d reports that could not be sent in time"), len(reports))
	whole := strings.Join(reports, "\n\n━━━━━━━━\n\n")
	if html := paragraphs(head, markup.Text(whole)); markup.Len(html) <= state.MaxText {
		return state.Message{HTML: html}
	}
	for _, report := range reports[:min(len(reports), 7)] {
		first, _, _ := strings.Cut(report, "\n")
		head += "\n• " + line(strings.TrimPrefix(first, "📋 PHASE_COMPLETE: "), 60)
	}
	digest := attach("reports.txt", head, whole)
	digest.Silent = false
	return digest
}
