package phrase

// What is said about answers.
var (
	NotAllowed = Phrase{"你没有权限", "You are not allowed to do this"}
	Taken      = Phrase{"已收到", "Got it"}
	TooLate    = Phrase{"这个请求已经处理过", "That was already settled"}
	OldButton  = Phrase{"ℹ️ 这个按钮已失效。发送 /kiro 查看现状。", "ℹ️ That button no longer works. Send /kiro to see how things stand."}
	NotOwn     = Phrase{
		"⚠️ 编辑过、转发或匿名发送的消息不能用来回答或下命令。请以本人身份重新发送。",
		"⚠️ An edited, forwarded or anonymous message answers and commands nothing. Send it anew, as yourself."}
	NothingWaits = Phrase{"ℹ️ 没有等待回答的请求。", "ℹ️ No request is waiting."}
	NoSuchID     = Phrase{"⚠️ 没有编号为 <code>%s</code> 的请求。发送 /kiro pending 查看。", "⚠️ No request has the id <code>%s</code>. Send /kiro pending to see them."}
	Which        = Phrase{
		"❔ 你指的是哪一个？请按卡片上的按钮、回复那张卡片，或发送 <code>%s</code>。\n\n%s",
		"❔ Which one? Press a button on its card, reply to the card, or send <code>%s</code>.\n\n%s"}
	RunAlone = Phrase{
		"⚠️ 未批准：RUN 后面不能附加内容。请只回复 RUN，或回复「REJECT 你的要求」。",
		"⚠️ Not approved: RUN takes no further words. Reply RUN alone, or REJECT and what you want instead."}
	StillSending = Phrase{"⚠️ 未批准：完整内容还在发送中，请等卡片出现。", "⚠️ Not approved: not all of it has been sent yet. Wait for its card."}
	Unseen       = Phrase{"⚠️ 未批准：无法完整显示此请求，只能在 OpenCode 中批准。", "⚠️ Not approved: it cannot be shown whole, so only OpenCode can approve it."}
	NeedsChoice  = Phrase{"⚠️ 这是一个问题：请按选项按钮，或回复它作答。", "⚠️ That is a question: press one of its options, or reply with your answer."}
	OptionsOnly  = Phrase{"⚠️ 这个问题只能从选项中选择。", "⚠️ That question takes only its options."}
	ChooseFirst  = Phrase{"请先选择至少一项", "Choose at least one first"}
	NextQuestion = Phrase{"这一题已回答过", "That question is already answered"}
	Stored       = Phrase{
		"🕓 回答已保存（<code>%s</code>）。OpenCode 目前未连接，恢复后生效。",
		"🕓 Your answer to <code>%s</code> is stored. Its OpenCode is not connected, and gets it on its return."}
	NoEffect = Phrase{
		"⚠️ 回答没有生效：OpenCode 收到了回答，但仍在等待。请再试一次，或在 OpenCode 中处理。\n%s",
		"⚠️ The answer had no effect: OpenCode took it, but is still waiting. Try again, or answer in OpenCode.\n%s"}
	Reminder = Phrase{"⏰ 已等待 %s：\n%s", "⏰ Still waiting after %s:\n%s"}
	More     = Phrase{"…另有 %d 个", "… and %d more"}
)
