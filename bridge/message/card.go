package message

import (
	"cmp"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Card is what a card shows.
type Card struct {
	state.Request
	// Elsewhere says that it would run outside its session's folder.
	Elsewhere bool
	// Unheard says that nobody waits for the answer.
	Unheard bool
	// AskAlways shows what "always" covers, and the button that confirms it.
	AskAlways bool
	// Step and Draft are the question to show and the choices so far.
	Step  int
	Draft [][]string
}

// Card writes a card. The last message holds the buttons; any before it hold
// what was too long for it.
func (l Lang) Card(c Card) []state.Message {
	if c.Kind == state.KindQuestion {
		return l.question(c)
	}
	subject := "<code>" + markup.Code(c.Command) + "</code>"
	if c.Diff != "" {
		subject += "\n" + diffBlock(c.Hunks())
	}
	prompt := l.pick("请回复「RUN」或「REJECT」", `Reply "RUN" or "REJECT"`)
	var parts []state.Message
	var above string
	// It must fit in its longest form, since a card is edited in place.
	longest := c
	longest.AskAlways = CanAlways(c.Request)
	if markup.Len(l.cardText(longest, subject, l.atKeyboard(), "")) > state.MaxText {
		parts = l.whole(c)
		subject = brief(c.Request)
		above = l.pick("⚠️ 内容过长，此处仅为开头。完整内容已在上方发出，请先阅读。",
			"⚠️ Too long for a card: this is only its start. Read all of it above first.")
	}
	parts = append(parts, state.Message{
		HTML:    l.cardText(c, subject, prompt, above),
		OneWay:  l.cardText(c, subject, l.atKeyboard(), above),
		Buttons: l.cardButtons(c),
	})
	return parts
}

func (l Lang) atKeyboard() string {
	return l.pick("此通道只能通知，请在电脑键盘上处理（KiroHook 仪表盘或 OpenCode）",
		"This route only carries notices: answer at the keyboard, in the KiroHook dashboard or OpenCode")
}

func (l Lang) cardText(c Card, subject, prompt, above string) string {
	reason, level := Line(c.Reason, 400), c.Risk
	if c.Why != "" && reason != "" {
		level += " (" + Line(c.Why, 200) + ")"
	}
	facts := l.pick("原因: ", "Reason: ") + cmp.Or(reason, Line(c.Why, 400)) + "\n" + l.pick("风险: ", "Risk: ") + level
	return paragraphs("🔴 RUN: "+subject, facts, prompt, above, l.cardNotes(c), footerOf(c.Request).html())
}

func (l Lang) cardNotes(c Card) string {
	var notes []string
	if c.Elsewhere {
		notes = append(notes, l.pick("目录: ", "Folder: ")+"<code>"+Line(c.Directory, 400)+"</code>")
	}
	if c.Unseen != "" {
		notes = append(notes, l.pick("⚠️ 无法完整显示，只能在 OpenCode 中批准：", "⚠️ It cannot be shown whole, so only OpenCode can approve it: ")+Line(c.Unseen, 200))
	}
	if c.Kind == state.KindConfirm {
		notes = append(notes, l.pick("由智能体发起的询问。", "Asked by the agent."))
	}
	if c.Unheard {
		notes = append(notes, l.pick("没有关联的会话，回答只会被记录。", "No session waits for this: the answer is only recorded."))
	}
	if c.AskAlways {
		notes = append(notes, l.covers(c.Request))
	}
	return strings.Join(notes, "\n")
}

// CanAlways reports whether "always" may be offered: only if all that it covers can be shown.
func CanAlways(r state.Request) bool {
	return len(r.Always) > 0 && r.Unseen == "" && markup.Len(markup.Code(strings.Join(r.Always, "\n• "))) <= 1000
}

func (l Lang) covers(r state.Request) string {
	text := l.pick("<b>「始终允许」之后不再询问：</b>", "<b>Always allowing stops asking for:</b>")
	for _, pattern := range r.Always {
		text += "\n• <code>" + markup.Code(pattern) + "</code>"
		if pattern == "*" {
			text += l.pick("（所有 ", " (every ") + Line(r.Kind, 40) + l.pick(" 请求）", " request)")
		}
	}
	if r.Lasting {
		return text + "\n" + l.pick("OpenCode 会永久保存此规则。", "OpenCode saves this for good.")
	}
	return text + "\n" + l.pick("在 OpenCode 退出前有效。", "This lasts until OpenCode exits.")
}

func (l Lang) cardButtons(c Card) [][]state.Button {
	reject := Press{Verb: Reject, ID: c.ID}.Button("🚫 REJECT")
	if c.Unseen != "" {
		return [][]state.Button{{reject}}
	}
	rows := [][]state.Button{{Press{Verb: Run, ID: c.ID}.Button("✅ RUN"), reject}}
	switch {
	case c.AskAlways:
		// Back takes the place of the button just pressed, so that a double tap confirms nothing.
		rows = append(rows,
			[]state.Button{Press{Verb: Back, ID: c.ID}.Button(l.pick("← 返回", "← Back"))},
			[]state.Button{Press{Verb: ConfirmAlways, ID: c.ID}.Button(l.pick("确认始终允许", "Confirm: always allow"))})
	case CanAlways(c.Request):
		rows = append(rows, []state.Button{Press{Verb: AskAlways, ID: c.ID}.Button(l.pick("始终允许…", "Always…"))})
	}
	return rows
}

// whole is all of a command and its diff, as messages or as a file.
func (l Lang) whole(c Card) []state.Message {
	heading := l.inFull(c.ID)
	html := heading + "\n<pre>" + markup.Code(c.Command) + "</pre>"
	if c.Diff != "" {
		html += "\n" + diffBlock(c.Hunks())
	}
	if parts, fits := inParts(html, true); fits {
		return parts
	}
	return []state.Message{attach(c.ID+".txt", heading, visible.Text(markup.Mask(paragraphs(c.Command, c.Diff))))}
}

func (l Lang) inFull(id string) string {
	return "📄 <code>" + id + "</code> " + l.pick("的完整内容", "in full")
}

// brief is the start of a request's command, for where it is named but not approved.
func brief(r state.Request) string {
	return "<code>" + markup.Text(Clip(visible.Text(markup.Mask(r.Command)), 600)) + "</code>"
}

func footerOf(r state.Request) Footer { return Footer{r.Project, r.Title, r.ID} }
