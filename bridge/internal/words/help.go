package words

// The help, and what is said of a command that is wrong.
var (
	Help = Phrase{
		en: "<b>KiroHook</b>\nAny text, photo or file is a task. Reply to a message to reach its session.\n" +
			"To answer a card, press a button, or reply RUN, REJECT, or REJECT and your words.",
		zh: "<b>KiroHook</b>\n直接发送文字、图片或文件，即为新任务。引用回复某条消息，任务就发给它的会话。\n" +
			"回答卡片：点按钮，或回复 RUN 或 REJECT，REJECT 后面可以写上你的要求。",
	}
	HelpSpace = Phrase{
		en: "When typing, a space will do for the underscore: <code>/kiro stop</code>.",
		zh: "手动输入时，下划线也可以写成空格：<code>/kiro stop</code>。",
	}
	UnknownCommand = Phrase{en: "❔ There is no command <code>%s</code>. Try %s", zh: "❔ 没有 <code>%s</code> 这个命令，试试 %s"}
	UncheckedName  = Phrase{
		en: "❔ KiroHook has no command <code>%s</code>, and no OpenCode is connected that might. Try %s",
		zh: "❔ KiroHook 没有 <code>%s</code> 这个命令，现在也没有已连接的 OpenCode 可以执行它。试试 %s",
	}
	NeedsArguments = Phrase{en: "ℹ️ Write %s after it, such as %s", zh: "ℹ️ 请在命令后面写上%s，例如 %s"}
)

// What each command does. These are plain text, since the command menu shows them too.
var (
	DoesStatus   = Phrase{en: "what is running and waiting", zh: "查看正在运行和等待处理的事项"}
	DoesPending  = Phrase{en: "send the waiting cards again", zh: "重发等待中的卡片"}
	DoesLast     = Phrase{en: "the agent's last reply", zh: "智能体的上一条回复"}
	DoesDiff     = Phrase{en: "the session's changes", zh: "本会话的改动"}
	DoesGet      = Phrase{en: "a file or picture of the project", zh: "取回项目里的文件或图片"}
	DoesCost     = Phrase{en: "the spend by day and project", zh: "按天、按项目查看花费"}
	DoesStop     = Phrase{en: "stop the turn", zh: "停止当前任务"}
	DoesSteer    = Phrase{en: "put words into the running turn", zh: "给正在进行的任务补充要求"}
	DoesQueue    = Phrase{en: "the waiting tasks", zh: "排队中的任务"}
	DoesAt       = Phrase{en: "hold a task until a time", zh: "定时执行任务"}
	DoesUndo     = Phrase{en: "take the last turn's files back", zh: "撤销上一轮的文件改动"}
	DoesRedo     = Phrase{en: "put back what an undo took", zh: "恢复刚撤销的改动"}
	DoesOpen     = Phrase{en: "start OpenCode in a project", zh: "在某个项目中启动 OpenCode"}
	DoesSessions = Phrase{en: "list the sessions", zh: "会话列表"}
	DoesUse      = Phrase{en: "switch session", zh: "切换会话"}
	DoesNew      = Phrase{en: "open a new session", zh: "新建会话"}
	DoesCompact  = Phrase{en: "compact the session's context", zh: "压缩会话的上下文"}
	DoesModel    = Phrase{en: "choose the model", zh: "选择模型"}
	DoesAgent    = Phrase{en: "choose the agent", zh: "选择智能体"}
	DoesCommands = Phrase{en: "list OpenCode's slash commands", zh: "OpenCode 的斜杠命令"}
	DoesRun      = Phrase{en: "run one of OpenCode's commands", zh: "执行 OpenCode 的命令"}
	DoesAuto     = Phrase{en: "what goes ahead without asking", zh: "哪些操作自动放行"}
	DoesRules    = Phrase{en: "your rules", zh: "你的规则"}
	DoesMute     = Phrase{en: "hold reports back", zh: "暂停发送报告"}
	DoesUnmute   = Phrase{en: "let reports through again", zh: "恢复发送报告"}
	DoesHelp     = Phrase{en: "all the commands", zh: "全部命令"}
)

// What may follow a command.
var (
	TakesPath    = Phrase{en: "PATH", zh: "路径"}
	TakesText    = Phrase{en: "TEXT", zh: "内容"}
	TakesTime    = Phrase{en: "TIME TASK", zh: "时间和任务"}
	TakesProject = Phrase{en: "[project]", zh: "[项目]"}
	TakesSession = Phrase{en: "[id or project]", zh: "[编号或项目]"}
	TakesTask    = Phrase{en: "[task]", zh: "[任务]"}
	TakesCommand = Phrase{en: "[name] [arguments]", zh: "[命令] [参数]"}
	TakesLevel   = Phrase{en: "[off, read or work] [2h]", zh: "[off、read 或 work] [2h]"}

	ExampleGet   = Phrase{en: "<code>/kiro get docs/plan.md</code>", zh: "<code>/kiro get docs/plan.md</code>"}
	ExampleSteer = Phrase{en: "<code>/kiro steer use pnpm</code>", zh: "<code>/kiro steer 改用 pnpm</code>"}
	ExampleAt    = Phrase{en: "<code>/kiro at 02:00 run the tests</code>", zh: "<code>/kiro at 02:00 跑一遍测试</code>"}
)
