package words

// What is said about answers.
var (
	NotAllowed = Phrase{en: "You are not allowed to do this", zh: "你没有权限"}
	Taken      = Phrase{en: "Got it", zh: "已收到"}
	TooLate    = Phrase{en: "That was already settled", zh: "这个请求已经处理过"}
	OldButton  = Phrase{
		en: "ℹ️ That button no longer works. Send /kiro to see how things stand.",
		zh: "ℹ️ 这个按钮已失效。发送 /kiro 查看现状。",
	}
	NotOwn = Phrase{
		en: "⚠️ An edited, forwarded or anonymous message answers and commands nothing. Send it anew, as yourself.",
		zh: "⚠️ 编辑过、转发或匿名发送的消息不能用来回答或下命令。请以本人身份重新发送。",
	}
	NothingWaits = Phrase{en: "ℹ️ No request is waiting.", zh: "ℹ️ 没有等待回答的请求。"}
	NoSuchID     = Phrase{
		en: "⚠️ No request has the id <code>%s</code>. Send /kiro_pending to see them.",
		zh: "⚠️ 没有编号为 <code>%s</code> 的请求。发送 /kiro_pending 查看。",
	}
	Which = Phrase{
		en: "❔ Which one? Press a button on its card, reply to the card, or send <code>%s</code>.\n\n%s",
		zh: "❔ 你指的是哪一个？请按卡片上的按钮、回复那张卡片，或发送 <code>%s</code>。\n\n%s",
	}
	RunAlone = Phrase{
		en: "⚠️ Not approved: RUN takes no further words. Reply RUN alone, or REJECT and what you want instead.",
		zh: "⚠️ 未批准：RUN 后面不能附加内容。请只回复 RUN，或回复「REJECT 你的要求」。",
	}
	StillSending = Phrase{
		en: "⚠️ Not approved: not all of it has been sent yet. Wait for its card.",
		zh: "⚠️ 未批准：完整内容还在发送中，请等卡片出现。",
	}
	AnswerDisowned = Phrase{
		en: "⚠️ This answer no longer counts, since its sender is no longer allowed. The request waits again:\n%s",
		zh: "⚠️ 回答者已不在允许名单里，这个回答作废。请求重新等待答复：\n%s",
	}
	Unseen = Phrase{
		en: "⚠️ Not approved: it cannot be shown whole, so only OpenCode can approve it.",
		zh: "⚠️ 未批准：无法完整显示此请求，只能在 OpenCode 中批准。",
	}
	NeedsChoice = Phrase{
		en: "⚠️ That is a question: press one of its options, or reply with your answer.",
		zh: "⚠️ 这是一个问题：请按选项按钮，或回复它作答。",
	}
	OptionsOnly  = Phrase{en: "⚠️ That question takes only its options.", zh: "⚠️ 这个问题只能从选项中选择。"}
	ChooseFirst  = Phrase{en: "Choose at least one first", zh: "请先选择至少一项"}
	NextQuestion = Phrase{en: "That question is already answered", zh: "这一题已回答过"}
	Stored       = Phrase{
		en: "🕓 Your answer to <code>%s</code> is stored. Its OpenCode is not connected, and gets it on its return.",
		zh: "🕓 回答已保存（<code>%s</code>）。OpenCode 目前未连接，恢复后生效。",
	}
	NoEffect = Phrase{
		en: "⚠️ The answer had no effect: OpenCode took it, but is still waiting. Try again, or answer in OpenCode.\n%s",
		zh: "⚠️ 回答没有生效：OpenCode 收到了回答，但仍在等待。请再试一次，或在 OpenCode 中处理。\n%s",
	}
	Reminder = Phrase{en: "⏰ Still waiting after %s:\n%s", zh: "⏰ 已等待 %s：\n%s"}

	ReminderRisk = Phrase{en: "Risk: %s", zh: "风险: %s"}
	ReminderMore = Phrase{en: "Its card has more to read before you approve.", zh: "批准前请先看原卡片，那里有完整内容。"}

	More = Phrase{en: "… and %d more", zh: "…另有 %d 个"}
)
