package words

// What is said about the messages that could not be delivered.
var (
	CardUndelivered = Phrase{
		en: "⚠️ Its card could not be sent whole: %s\nYou can reject it here. To approve it, use the dashboard or OpenCode.",
		zh: "⚠️ 完整的卡片没能发出：%s\n可以在这里拒绝；如要批准，请到仪表盘或 OpenCode 中操作。",
	}
	Undelivered      = Phrase{en: "⚠️ This could not be sent whole: %s\n%s", zh: "⚠️ 这条消息没能完整发出：%s\n%s"}
	UndeliveredCount = Phrase{
		en:  "⚠️ %d messages could not be delivered. The dashboard has their text.",
		one: "⚠️ %d message could not be delivered. The dashboard has its text.",
		zh:  "⚠️ 有 %d 条消息未能送达，可在仪表盘中查看内容。",
	}
	ResendButton = Phrase{en: "Send again", zh: "重新发送"}
	GiveUpButton = Phrase{en: "Give up", zh: "不再发送"}
	Resending    = Phrase{en: "↻ Sending %d messages again.", one: "↻ Sending %d message again.", zh: "↻ 正在重新发送 %d 条消息。"}
	GaveUp       = Phrase{en: "⚪ Gave up %d messages.", one: "⚪ Gave up %d message.", zh: "⚪ 已放弃 %d 条消息。"}

	UndeliveredLink = Phrase{en: "%d messages could not be delivered", one: "%d message could not be delivered", zh: "有 %d 条消息未能送达"}
	UndeliveredFix  = Phrase{
		en: "Retry or drop them in the dashboard's Deliveries, or with the buttons under /kiro",
		zh: "请在仪表盘的「消息」中重试或放弃，或在聊天中发送 /kiro 后按相应按钮",
	}
)
