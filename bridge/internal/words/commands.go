package words

// What /kiro commands say.
var (
	Overview = Phrase{
		en: "<b>KiroHook</b>: %d running, %d waiting for you",
		zh: "<b>KiroHook</b>：%d 个运行中，%d 个等待回答",
	}
	TasksWait     = Phrase{en: "%d tasks have not been sent yet", one: "%d task has not been sent yet", zh: "%d 个任务尚未发出"}
	Sessions      = Phrase{en: "<b>Sessions</b> (▸ takes the next task)", zh: "<b>会话</b>（▸ 为当前会话）"}
	SessionLine   = Phrase{en: "%s%s · %s · <code>%s</code>", zh: "%s%s · %s · <code>%s</code>"}
	NoSessions    = Phrase{en: "ℹ️ There is no session yet. Send a task to start one.", zh: "ℹ️ 还没有会话。发送一个任务即可开始。"}
	NoSuchOne     = Phrase{en: `⚠️ No single session matches "%s".`, zh: "⚠️ 没有唯一匹配「%s」的会话。"}
	ChooseSession = Phrase{en: "❔ Choose a session first, then send that again.", zh: "❔ 请先选择一个会话，再重新发送。"}
	TooOld        = Phrase{en: "⚪ <code>%s</code> was sent too long ago, and was not carried out.", zh: "⚪ <code>%s</code> 发出太久，没有执行。"}
	Using         = Phrase{en: "▸ Tasks now go to %s", zh: "▸ 之后的任务将发给 %s"}
	Opened        = Phrase{en: "🆕 Opened a new session in %s", zh: "🆕 已在 %s 新建会话"}
	Stopped       = Phrase{en: "⏹ Stopped %s", zh: "⏹ 已停止 %s"}
	NotRunning    = Phrase{en: "ℹ️ %s is not running.", zh: "ℹ️ %s 没有在运行。"}
	NoChanges     = Phrase{en: "ℹ️ %s has changed no file.", zh: "ℹ️ %s 还没有改动文件。"}
	Muted         = Phrase{
		en: "🔕 Reports are held back; cards and errors still come. /kiro_unmute releases them.",
		zh: "🔕 报告已暂缓，卡片和错误照常发送。/kiro_unmute 恢复。",
	}
	Unmuted     = Phrase{en: "🔔 Reports are back on.", zh: "🔔 报告已恢复。"}
	PickModel   = Phrase{en: "The model for %s (now %s)", zh: "%s 的模型（当前：%s）"}
	PickMode    = Phrase{en: "The agent for %s (now %s)", zh: "%s 的智能体（当前：%s）"}
	PickCommand = Phrase{
		en: "Run a command in %s. For arguments, send <code>/kiro run NAME ARGUMENTS</code>",
		zh: "在 %s 中执行命令。带参数请发送 <code>/kiro run 命令 参数</code>",
	}
	NothingThere = Phrase{en: "ℹ️ OpenCode offers none.", zh: "ℹ️ OpenCode 没有可选项。"}
	Picked       = Phrase{en: "✓ From its next task, %s uses %s", zh: "✓ %s 从下一个任务起使用 %s"}

	SessionsButton = Phrase{en: "Sessions", zh: "会话"}
	PendingButton  = Phrase{en: "Waiting cards", zh: "等待中的卡片"}
	NewButton      = Phrase{en: "New session", zh: "新建会话"}
	StopButton     = Phrase{en: "⏹ Stop %s", zh: "⏹ 停止 %s"}

	Working  = Phrase{en: "working", zh: "运行中"}
	Waiting  = Phrase{en: "waiting", zh: "等待回答"}
	Retrying = Phrase{en: "retrying", zh: "重试中"}
	Idle     = Phrase{en: "idle", zh: "空闲"}
	Failed   = Phrase{en: "failed", zh: "失败"}
	Gone     = Phrase{en: "gone", zh: "已退出"}
)
