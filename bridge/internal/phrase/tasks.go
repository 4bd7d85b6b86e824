package phrase

// What is said about tasks.
var (
	TaskSent   = Phrase{"📨 已发送到 %s", "📨 Sent to %s"}
	TaskQueued = Phrase{"📨 已发送到 %s，排在当前任务之后", "📨 Sent to %s, queued behind the running turn"}
	TaskWaits  = Phrase{"🕓 OpenCode 未运行或未连接。任务已保存，连接后开始。", "🕓 OpenCode is not running or not connected. The task is stored, and starts when it is."}
	TaskFailed = Phrase{"⚠️ 没有成功：%s", "⚠️ That did not work: %s"}
	TaskWhere  = Phrase{"❔ OpenCode 在多处打开，要发给哪一个？", "❔ OpenCode is open in several places. Which one is this for?"}
	TaskStale  = Phrase{"❔ 这个任务是 %s 前发出的，现在还要执行吗？\n%s", "❔ This task was sent %s ago. Start it now?\n%s"}
	TaskGone   = Phrase{"⚪ 任务已放弃：%s", "⚪ Task dropped: %s"}
	TaskGoes   = Phrase{"▶ 即将开始：%s", "▶ Starting: %s"}
	TaskFull   = Phrase{"⚠️ 已有 %d 个任务在等待，这一条没有保存。", "⚠️ %d tasks are waiting already, so this one was not kept."}
	TooHeavy   = Phrase{"⚠️ 等待中的附件超过 %d MB，这一条没有保存。", "⚠️ The files that wait would pass %d MB, so this one was not kept."}
	NoFile     = Phrase{"⚠️ 无法获取附件，这一条没有发给 OpenCode：%s", "⚠️ The attachment could not be fetched, so this was not sent to OpenCode: %s"}
	NoVoice    = Phrase{"ℹ️ 暂不支持语音消息，请发送文字。", "ℹ️ Voice notes are not supported. Please send text."}
	NoOpenCode = Phrase{"⚠️ 没有已连接的 OpenCode。请先在电脑上启动它。", "⚠️ No OpenCode is connected. Start it on your computer first."}
	Start      = Phrase{"开始", "Start"}
	Discard    = Phrase{"放弃", "Drop"}

	Exited   = Phrase{"⚠️ OpenCode 在任务进行中退出了：%s", "⚠️ OpenCode exited in the middle of a turn: %s"}
	Progress = Phrase{"⏳ 进行中 %s\n%s\n\n%s", "⏳ Working for %s\n%s\n\n%s"}
	Thinking = Phrase{"等待模型", "waiting for the model"}
	Finished = Phrase{"⌛ 本轮已结束\n\n%s", "⌛ The turn has ended\n\n%s"}
)
