package words

// What the card of a request says.
var (
	CardFacts  = Phrase{en: "Reason: %s\nRisk: %s", zh: "原因: %s\n风险: %s"}
	CardFolder = Phrase{en: "Folder: <code>%s</code>", zh: "目录: <code>%s</code>"}
	CardUnseen = Phrase{
		en: "⚠️ It cannot be shown whole, so only OpenCode can approve it: %s",
		zh: "⚠️ 无法完整显示，只能在 OpenCode 中批准：%s",
	}
	CardInFull  = Phrase{en: "📄 <code>%s</code> in full", zh: "📄 <code>%s</code> 的完整内容"}
	CardPrompt  = Phrase{en: `Reply "RUN" or "REJECT"`, zh: "请回复「RUN」或「REJECT」"}
	CardTooLong = Phrase{
		en: "⚠️ Too long for a card: this is only its start. Read all of it above first.",
		zh: "⚠️ 内容过长，此处仅为开头。完整内容已在上方发出，请先阅读。",
	}
	CardAtKeyboard = Phrase{
		en: "This route only carries notices: answer at the keyboard, in the KiroHook dashboard or OpenCode",
		zh: "此通道只能通知，请在电脑键盘上处理（KiroHook 仪表盘或 OpenCode）",
	}
	CardUncovered = Phrase{en: "Not covered: %s", zh: "未自动放行: %s"}
	CardFromAgent = Phrase{en: "Asked by the agent.", zh: "由智能体发起的询问。"}
	CardUnheard   = Phrase{en: "No session waits for this: the answer is only recorded.", zh: "没有关联的会话，回答只会被记录。"}
)

// What a card says about allowing a request always.
var (
	AlwaysCovers = Phrase{en: "<b>Always allowing stops asking for:</b>", zh: "<b>「始终允许」之后不再询问：</b>"}
	AlwaysCapped = Phrase{
		en: "A risk above %s still asks. /kiro_rules takes a rule back.",
		zh: "风险高于 %s 时仍会询问。可用 /kiro_rules 撤销。",
	}
	AlwaysExact = Phrase{
		en: "Only word for word, and only in this folder. /kiro_rules takes a rule back.",
		zh: "仅限一字不差、且在同一目录下执行。可用 /kiro_rules 撤销。",
	}
	BackButton       = Phrase{en: "← Back", zh: "← 返回"}
	ForSessionButton = Phrase{en: "This session", zh: "仅本会话"}
	ForProjectButton = Phrase{en: "This project", zh: "整个项目"}
	AlwaysButton     = Phrase{en: "Always…", zh: "始终允许…"}
)

// What the card of a question says.
var (
	QuestionAbove   = Phrase{en: "(The whole question is above.)", zh: "（完整问题见上方）"}
	QuestionReply   = Phrase{en: "Reply to this message with your answer.", zh: "请回复此消息作答。"}
	QuestionSeveral = Phrase{en: "Choose any, then press Done.", zh: "可多选，选好后按「完成」。"}
	QuestionOne     = Phrase{en: "Choose one.", zh: "请选择一项。"}
	QuestionCustom  = Phrase{en: " Or reply to this message in your own words.", zh: "也可以回复此消息，自行作答。"}
	DismissButton   = Phrase{en: "Dismiss", zh: "忽略"}
	DoneButton      = Phrase{en: "Done", zh: "完成"}
)
