package words

// What the chat is told about the queue.
var (
	TaskSentIn = Phrase{en: "📨 <b>%s</b> · Sent to %s", zh: "📨 <b>%s</b> · 已发送到 %s"}
	Untitled   = Phrase{en: "a new session", zh: "新会话"}
	TaskQueued = Phrase{en: "🕓 <b>%s</b>: queued behind the running turn", zh: "🕓 <b>%s</b>：已排队，当前任务结束后开始"}
	TaskBehind = Phrase{
		en:  "🕓 <b>%s</b>: queued behind the running turn and %d more tasks",
		one: "🕓 <b>%s</b>: queued behind the running turn and %d more task",
		zh:  "🕓 <b>%s</b>：已排队，前面除了当前任务还有 %d 个",
	}
	TaskTimed     = Phrase{en: "⏰ <b>%s</b>: held until %s, in %s", zh: "⏰ <b>%s</b>：将在 %s 开始（%s 后）"}
	TaskSteered   = Phrase{en: "🧭 <b>%s</b>: put into the running turn", zh: "🧭 <b>%s</b>：已插入当前任务"}
	SessionWaits  = Phrase{en: "▲ That turn is waiting for your answer.", zh: "▲ 当前任务正在等你答复。"}
	TaskMoved     = Phrase{en: "↪ Moved to %s", zh: "↪ 已改发到 %s"}
	TaskIsNext    = Phrase{en: "⏫ It goes next: %s", zh: "⏫ 已排到最前：%s"}
	TaskNotQueued = Phrase{en: "ℹ️ That task no longer waits: it has started, or was cancelled.", zh: "ℹ️ 这个任务已不在队列里：已经开始或已取消。"}
	TaskDisowned  = Phrase{en: "⚪ Task dropped, since its sender is no longer allowed: %s", zh: "⚪ 发送者已不在允许名单里，任务已放弃：%s"}
	TaskStopped   = Phrase{en: "⏸ You said stop, so this task waits for you: %s", zh: "⏸ 你已要求停止，这个任务先不执行，等你决定：%s"}
	NoPlaceYet    = Phrase{en: "No project yet", zh: "尚未确定项目"}

	AtUnread = Phrase{
		en: "⚠️ That time can't be read (write 02:00, 3pm or 45m), so this task waits for you: %s",
		zh: "⚠️ 无法识别这个时间（可以写 02:00、下午3点或 45m），任务先替你留着：%s",
	}

	QueueHeading = Phrase{en: "<b>Queue</b>: %d tasks", one: "<b>Queue</b>: %d task", zh: "<b>队列</b>：%d 个任务"}
	QueueEmpty   = Phrase{en: "The queue is empty.", zh: "队列是空的。"}
	QueueGroup   = Phrase{en: "<b>%s</b>", zh: "<b>%s</b>"}
	QueueLine    = Phrase{en: "%d. %s%s", zh: "%d. %s%s"}
	QueuePaused  = Phrase{en: "⏸ The queue of <b>%s</b> is paused: %s. This waits until you say:", zh: "⏸ <b>%s</b> 的队列已暂停：%s。以下任务等你决定："}
	QueueGoesOn  = Phrase{en: "▶ The queue goes on:", zh: "▶ 队列继续："}
	QueueDropped = Phrase{en: "⚪ Dropped from the queue:", zh: "⚪ 已放弃以下任务："}

	WhyStopped   = Phrase{en: "the turn was stopped", zh: "上一个任务已停止"}
	WhyRejected  = Phrase{en: "a rejection ended the turn", zh: "上一个任务因请求被拒绝而结束"}
	WhyFailed    = Phrase{en: "the turn failed", zh: "上一个任务出错了"}
	WhyExited    = Phrase{en: "OpenCode has exited", zh: "OpenCode 已退出"}
	WhyUnknown   = Phrase{en: "it is not known how the turn ended", zh: "不清楚上一个任务是怎么结束的"}
	WhyUnreached = Phrase{en: "you said stop", zh: "你已要求停止"}

	CancelButton  = Phrase{en: "✕ Cancel", zh: "✕ 取消"}
	CancelOne     = Phrase{en: "✕ Cancel %d", zh: "✕ 取消 %d"}
	FrontButton   = Phrase{en: "⏫ Go next", zh: "⏫ 排到最前"}
	FrontOne      = Phrase{en: "⏫ %d goes next", zh: "⏫ %d 排到最前"}
	SteerButton   = Phrase{en: "🧭 Tell it now", zh: "🧭 立刻插入"}
	MoveButton    = Phrase{en: "↪ Move to %s", zh: "↪ 改发到 %s"}
	DropAllButton = Phrase{en: "Drop all", zh: "全部放弃"}
	QueueButton   = Phrase{en: "Queue", zh: "队列"}
)

// What the command line says about the queue.
var (
	TerminalQueueEmpty = Phrase{en: "No task is waiting.", zh: "没有等待中的任务。"}
	TerminalInLine     = Phrase{en: "waiting", zh: "等待中"}
	TerminalSetAside   = Phrase{en: "paused", zh: "已暂停"}
	TerminalOverBudget = Phrase{en: "over budget", zh: "超出预算"}
	TerminalTimed      = Phrase{en: "at %s", zh: "定于 %s"}
	TerminalQueueHint  = Phrase{
		en: "`kirohook queue resume` lets a paused queue go on.",
		zh: "用 `kirohook queue resume` 让暂停的队列继续。",
	}
	TerminalCancelled = Phrase{en: "Cancelled: %s", zh: "已取消：%s"}
	TerminalIsNext    = Phrase{en: "It goes next: %s", zh: "已排到最前：%s"}
	TerminalGoesOn    = Phrase{en: "%d tasks go on.", one: "%d task goes on.", zh: "%d 个任务继续排队。"}
	TerminalStopped   = Phrase{en: "Stopped %s", zh: "已停止 %s"}
	TerminalNoTurn    = Phrase{en: "No turn is running here.", zh: "这里没有正在进行的任务。"}
	TerminalWhichTurn = Phrase{
		en: "several sessions are working: name one with --session",
		zh: "有多个会话正在工作：请用 --session 指定一个",
	}
)
