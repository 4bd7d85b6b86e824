package words

// What is said about tasks.
var (
	TaskSent  = Phrase{en: "📨 Sent to %s", zh: "📨 已发送到 %s"}
	TaskWaits = Phrase{
		en: "🕓 OpenCode is not running or not connected. The task is stored, and starts when it is.",
		zh: "🕓 OpenCode 未运行或未连接。任务已保存，连接后开始。",
	}
	TaskWaitsFor = Phrase{en: "🕓 The task is stored, but cannot start yet: %s", zh: "🕓 任务已保存，但暂时无法开始：%s"}
	TaskStuck    = Phrase{
		en: "⚠️ OpenCode did not take this task: %s\nLater tasks go on. Try it again?\n%s",
		zh: "⚠️ OpenCode 没能接收这个任务：%s\n后面的任务照常进行。要重试吗？\n%s",
	}
	TaskFailed = Phrase{en: "⚠️ That did not work: %s", zh: "⚠️ 没有成功：%s"}
	TaskWhere  = Phrase{
		en: "❔ OpenCode is open in several places. Which one is this for?",
		zh: "❔ OpenCode 在多处打开，要发给哪一个？",
	}
	TaskStale = Phrase{en: "❔ This task was sent %s ago. Start it now?\n%s", zh: "❔ 这个任务是 %s 前发出的，现在还要执行吗？\n%s"}
	TaskGone  = Phrase{en: "⚪ Task dropped: %s", zh: "⚪ 任务已放弃：%s"}
	TaskGoes  = Phrase{en: "▶ On its way: %s", zh: "▶ 已提交：%s"}
	TaskFull  = Phrase{
		en: "⚠️ %d tasks are waiting already, so this one was not kept.",
		zh: "⚠️ 已有 %d 个任务在等待，这一条没有保存。",
	}
	TooHeavy = Phrase{
		en: "⚠️ The files that wait would pass %d MB, so this one was not kept.",
		zh: "⚠️ 等待中的附件超过 %d MB，这一条没有保存。",
	}
	NoFile = Phrase{
		en: "⚠️ The attachment could not be fetched, so this was not sent to OpenCode: %s",
		zh: "⚠️ 无法获取附件，这一条没有发给 OpenCode：%s",
	}
	NoOpenCode = Phrase{
		en: "⚠️ No OpenCode is connected. Start it on your computer first.",
		zh: "⚠️ 没有已连接的 OpenCode。请先在电脑上启动它。",
	}
	Start   = Phrase{en: "Start", zh: "开始"}
	Discard = Phrase{en: "Drop", zh: "放弃"}

	Exited   = Phrase{en: "⚠️ OpenCode exited in the middle of a turn: %s", zh: "⚠️ OpenCode 在任务进行中退出了：%s"}
	Progress = Phrase{en: "⏳ Working for %s\n%s\n\n%s", zh: "⏳ 进行中 %s\n%s\n\n%s"}
	Thinking = Phrase{en: "waiting for the model", zh: "等待模型"}
	Finished = Phrase{en: "⌛ The turn has ended\n\n%s", zh: "⌛ 本轮已结束\n\n%s"}
)
