package words

// Why the watchdog has paused the level and the allow rules. These are plain text.
var (
	PauseLoop       = Phrase{en: "It is in a loop: the last %d calls repeated the same steps, with the same results.", zh: "疑似陷入循环：最近 %d 次调用都在重复同样的操作，结果也没有变化。"}
	PauseTurnBudget = Phrase{en: "This turn has spent %s, and budget_turn is %s.", zh: "本轮已花费 %s，budget_turn 为 %s。"}
	PauseDayBudget  = Phrase{en: "Today's work has spent %s, and budget_day is %s.", zh: "今天已花费 %s，budget_day 为 %s。"}

	PausedByLoop       = Phrase{en: "paused, since the session is in a loop", zh: "会话陷入循环，已暂停自动放行"}
	PausedByTurnBudget = Phrase{en: "paused, since the turn is past its budget", zh: "本轮超出预算，已暂停自动放行"}
	PausedByDayBudget  = Phrase{en: "paused, since the day is past its budget", zh: "今日超出预算，已暂停自动放行"}

	TerminalResumed = Phrase{en: "Ended the pause %s. %s", zh: "已解除暂停 %s。%s"}
	TerminalNoPause = Phrase{en: "Nothing is paused.", zh: "当前没有暂停。"}
)

// What the chat is told of a pause.
var (
	PauseHeading  = Phrase{en: "⏸ <b>Paused.</b> %s", zh: "⏸ <b>已暂停自动放行。</b>%s"}
	UnheldHeading = Phrase{en: "⚠️ <b>Still running.</b> %s", zh: "⚠️ <b>仍在运行。</b>%s"}
	PauseCall     = Phrase{en: "• <code>%s</code>", zh: "• <code>%s</code>"}
	PauseHolds    = Phrase{
		en: "Its next request waits for you. Steps that OpenCode does not ask about still run.",
		zh: "它的下一个请求会等你回答。OpenCode 不询问的操作仍会执行。",
	}
	PauseHoldsAll = Phrase{
		en: "Until midnight, every request waits for you and no task starts. Steps that OpenCode does not ask about still run.",
		zh: "今天之内，所有请求都会等你回答，新任务也不会开始。OpenCode 不询问的操作仍会执行。",
	}
	PauseHoldsNothing = Phrase{
		en: "OpenCode does not ask before these steps, so they go on until you stop the turn.",
		zh: "OpenCode 执行这些操作前不会询问，只有停止本轮才能让它停下。",
	}
	PauseLine        = Phrase{en: "⏸ %s: %s", zh: "⏸ %s：%s"}
	AllSessions      = Phrase{en: "All sessions", zh: "所有会话"}
	GoOnButton       = Phrase{en: "▶ Go on", zh: "▶ 继续"}
	GoOnBudgetButton = Phrase{en: "▶ Go on for %s more", zh: "▶ 继续，再给 %s"}
	GoOnInButton     = Phrase{en: "▶ Go on: %s", zh: "▶ 继续：%s"}
	StopTurnButton   = Phrase{en: "⏹ Stop", zh: "⏹ 停止"}
	StopAllButton    = Phrase{en: "⏹ Stop all", zh: "⏹ 全部停止"}
	NothingRuns      = Phrase{en: "ℹ️ No session is running.", zh: "ℹ️ 没有正在运行的会话。"}
	PauseIsOver      = Phrase{en: "ℹ️ That pause is over.", zh: "ℹ️ 这次暂停已经结束。"}

	PauseWentOn       = Phrase{en: "▶ The pause is over: you said to go on.", zh: "▶ 已按你的要求解除暂停。"}
	PauseTurnEnded    = Phrase{en: "⌛ The turn has ended. Your next task starts afresh.", zh: "⌛ 本轮已结束，你的下一个任务会重新计数。"}
	PauseDayEnded     = Phrase{en: "▶ The pause is over: a new day has begun.", zh: "▶ 新的一天已开始，暂停解除。"}
	PauseBudgetRaised = Phrase{en: "▶ The pause is over: the budget has changed.", zh: "▶ 预算已调整，暂停解除。"}

	TaskPaused = Phrase{
		en: "🕓 Today's budget is spent. The task is stored, and starts at midnight or when you say to go on.\n%s",
		zh: "🕓 今日预算已用完。任务已保存，到零点或你按「继续」后开始。\n%s",
	}
	CommandPaused = Phrase{
		en: "⏸ Today's budget is spent, so %s was not run. /kiro has a button to go on.",
		zh: "⏸ 今日预算已用完，%s 没有执行。发送 /kiro 可选择继续。",
	}
)

// What the chat is told of a silent turn.
var (
	StallRunning = Phrase{en: "🐢 No step has begun or ended for %s. Still running:", zh: "🐢 已有 %s 没有任何进展，仍在执行："}
	StallIdle    = Phrase{en: "🐢 No step has begun or ended for %s. No tool is known to be running, so it may be waiting for the model.", zh: "🐢 已有 %s 没有任何进展。未发现正在执行的工具，可能在等待模型。"}
	StallOver    = Phrase{en: "✓ That silence has ended.", zh: "✓ 已不再停滞。"}
)
