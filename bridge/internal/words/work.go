package words

// What is said about a session's work: its to-dos, its context, its cost and its plan.
var (
	ToDoCount        = Phrase{en: "To-dos: %d of %d done", zh: "待办：已完成 %d/%d"}
	ContextShare     = Phrase{en: "Context: %d%% full (%s of %s)", zh: "上下文：已用 %d%%（%s / %s）"}
	ContextTokens    = Phrase{en: "Context: %s tokens", zh: "上下文：%s token"}
	ContextCompacted = Phrase{en: "Context: just compacted", zh: "上下文：刚压缩过"}
	AwaitsAnswer     = Phrase{en: "waiting for your answer", zh: "等你回答"}
	TaskLine         = Phrase{en: "Task: %s", zh: "任务：%s"}

	AgeNow     = Phrase{en: "just now", zh: "刚刚"}
	AgeMinutes = Phrase{en: "%d min ago", zh: "%d 分钟前"}
	AgeHours   = Phrase{en: "%d h ago", zh: "%d 小时前"}
	AgeDays    = Phrase{en: "%d days ago", one: "%d day ago", zh: "%d 天前"}
	GoneHint   = Phrase{en: "Choosing one that is gone starts OpenCode again.", zh: "选择已退出的会话，会重新启动 OpenCode。"}

	NoReplyYet    = Phrase{en: "ℹ️ %s has not replied yet.", zh: "ℹ️ %s 还没有回复。"}
	ReplyIsOlder  = Phrase{en: "⏳ It is working now, and this reply is from before.", zh: "⏳ 它正在工作，这是之前的回复。"}
	ReplyIsInFile = Phrase{en: "💬 The last reply is too long for the chat, so it is in this file.", zh: "💬 上一条回复太长，放在这个文件里。"}

	Compacting       = Phrase{en: "⏳ Compacting %s", zh: "⏳ 正在压缩 %s"}
	Compacted        = Phrase{en: "✓ Compacted %s. The model goes on from a summary of it.", zh: "✓ 已压缩 %s。之后模型会根据摘要继续。"}
	NothingToCompact = Phrase{en: "the session has nothing to compact yet", zh: "这个会话还没有可压缩的内容"}
	BusyToCompact    = Phrase{en: "the session is working: compact it when the turn has ended", zh: "会话正在工作，请等这一轮结束后再压缩"}

	SpendHeading = Phrase{en: "<b>Spend</b>, at OpenCode's prices for the models", zh: "<b>花费</b>（按 OpenCode 的模型单价计算）"}
	SpendDay     = Phrase{en: "<b>%s</b> %s", zh: "<b>%s</b> %s"}
	SpendToday   = Phrase{en: "Today", zh: "今天"}
	SpendBudget  = Phrase{en: " (budget %s)", zh: "（预算 %s）"}
	SpendTotal   = Phrase{en: "Last %d days: %s", zh: "最近 %d 天：%s"}
	SpendSession = Phrase{en: "%s, in all: %s", zh: "%s 累计：%s"}

	PlanButton = Phrase{en: "▶ Carry out this plan", zh: "▶ 执行这个计划"}
	PlanIsOver = Phrase{
		en: "ℹ️ That plan has been started already, or its session has worked on since. To carry it out, say so in a reply.",
		zh: "ℹ️ 这个计划已经开始执行，或者会话在那之后又有了新进展。如果还要执行，请引用回复说明。",
	}
	// CarryOutPlan goes to the agent.
	CarryOutPlan = Phrase{en: "Carry out the plan.", zh: "按这个计划执行。"}
)
