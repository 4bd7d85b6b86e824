package phrase

// What /kiro commands say.
var (
	Help = Phrase{`<b>KiroHook</b>
直接发送文字、图片或文件，即为新任务。回复某条消息，任务就发给它的会话。
回答卡片：按按钮，或回复 RUN、REJECT、REJECT 你的要求。

/kiro — 运行中和等待中的内容
/kiro sessions — 会话列表
/kiro use 编号或项目 — 切换会话
/kiro new [任务] — 新建会话
/kiro stop — 停止当前任务
/kiro pending — 重发等待中的卡片
/kiro model — 选择模型
/kiro agent — 选择智能体
/kiro diff — 本会话的改动
/kiro commands — OpenCode 的斜杠命令
/kiro run 命令 [参数] — 执行其中一个
/kiro mute，/kiro unmute — 暂缓或恢复报告
/kiro help — 本帮助`, `<b>KiroHook</b>
Any text, photo or file is a task. Reply to a message to reach its session.
To answer a card, press a button, or reply RUN, REJECT, or REJECT and your words.

/kiro — what is running and waiting
/kiro sessions — list the sessions
/kiro use ID or project — switch session
/kiro new [task] — open a new session
/kiro stop — stop the turn
/kiro pending — send the waiting cards again
/kiro model — choose the model
/kiro agent — choose the agent
/kiro diff — the session's changes
/kiro commands — OpenCode's slash commands
/kiro run NAME [arguments] — run one of them
/kiro mute, /kiro unmute — hold reports back, or not
/kiro help — this text`}

	Overview     = Phrase{"<b>KiroHook</b>：%d 个运行中，%d 个等待回答", "<b>KiroHook</b>: %d running, %d waiting for you"}
	TasksWait    = Phrase{"%d 个任务尚未发出", "%d tasks have not been sent yet"}
	Sessions     = Phrase{"<b>会话</b>（▸ 为当前会话）", "<b>Sessions</b> (▸ takes the next task)"}
	SessionLine  = Phrase{"%s%s · %s · <code>%s</code>", "%s%s · %s · <code>%s</code>"}
	NoSessions   = Phrase{"ℹ️ 还没有会话。发送一个任务即可开始。", "ℹ️ There is no session yet. Send a task to start one."}
	NoSuchOne    = Phrase{"⚠️ 没有唯一匹配「%s」的会话。", `⚠️ No single session matches "%s".`}
	Using        = Phrase{"▸ 之后的任务将发给 %s", "▸ Tasks now go to %s"}
	Opened       = Phrase{"🆕 已在 %s 新建会话", "🆕 Opened a new session in %s"}
	Stopped      = Phrase{"⏹ 已停止 %s", "⏹ Stopped %s"}
	NotRunning   = Phrase{"ℹ️ %s 没有在运行。", "ℹ️ %s is not running."}
	NoChanges    = Phrase{"ℹ️ %s 还没有改动文件。", "ℹ️ %s has changed no file."}
	Muted        = Phrase{"🔕 报告已暂缓，卡片和错误照常发送。/kiro unmute 恢复。", "🔕 Reports are held back; cards and errors still come. /kiro unmute releases them."}
	Unmuted      = Phrase{"🔔 报告已恢复。", "🔔 Reports are back on."}
	PickModel    = Phrase{"%s 的模型（当前：%s）", "The model for %s (now %s)"}
	PickMode     = Phrase{"%s 的智能体（当前：%s）", "The agent for %s (now %s)"}
	PickCommand  = Phrase{"在 %s 中执行命令。带参数请发送 /kiro run 命令 参数", "Run a command in %s. For arguments, send /kiro run NAME ARGUMENTS"}
	NothingThere = Phrase{"ℹ️ OpenCode 没有可选项。", "ℹ️ OpenCode offers none."}
	Picked       = Phrase{"✓ %s 从下一个任务起使用 %s", "✓ From its next task, %s uses %s"}
	NotPairing   = Phrase{"ℹ️ 目前没有在配对。请先运行 kirohook setup。", "ℹ️ No pairing is under way. Run kirohook setup first."}

	SessionsButton = Phrase{"会话", "Sessions"}
	PendingButton  = Phrase{"等待中的卡片", "Waiting cards"}
	NewButton      = Phrase{"新建会话", "New session"}
	StopButton     = Phrase{"⏹ 停止 %s", "⏹ Stop %s"}

	Working  = Phrase{"运行中", "working"}
	Waiting  = Phrase{"等待回答", "waiting"}
	Retrying = Phrase{"重试中", "retrying"}
	Idle     = Phrase{"空闲", "idle"}
	Failed   = Phrase{"失败", "failed"}
	Gone     = Phrase{"已退出", "gone"}
)
