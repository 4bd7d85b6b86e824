package words

// What is said about opening projects.
var (
	WhichProject = Phrase{en: "<b>Projects</b>: which one should be opened? (● OpenCode runs there)", zh: "<b>项目</b>：要打开哪一个？（● 表示 OpenCode 正在运行）"}
	NoProjects   = Phrase{
		en: "ℹ️ KiroHook knows no project yet. On the computer, start OpenCode in one, or add <code>projects = [\"~/code\"]</code> to the settings.",
		zh: "ℹ️ KiroHook 还不知道任何项目。请在电脑上的项目里启动一次 OpenCode，或在设置中加上 <code>projects = [\"~/code\"]</code>。",
	}
	NoSuchProject = Phrase{
		en: `⚠️ There is no project "%s" among those that KiroHook has seen or the setting <code>projects</code> allows.`,
		zh: "⚠️ 找不到项目「%s」。只能打开 KiroHook 见过的项目，或设置 <code>projects</code> 里的项目。",
	}
	SeveralProjects = Phrase{en: `❔ Several projects are called "%s". Which one?`, zh: "❔ 有多个项目叫「%s」，要打开哪一个？"}

	WhichReading  = Phrase{en: "❔ %s is also a project. Where should the new session be?", zh: "❔ %s 也是一个项目。新会话要建在哪里？"}
	ReadingButton = Phrase{en: "In %s: %s", zh: "在 %s：%s"}

	ProjectStarting      = Phrase{en: "⏳ Starting OpenCode in %s. Tasks that you send now wait for it.", zh: "⏳ 正在 %s 启动 OpenCode。现在发的任务会在它启动后开始。"}
	ProjectStartingAgain = Phrase{en: "⏳ OpenCode is already starting in %s.", zh: "⏳ %s 的 OpenCode 已经在启动了。"}
	ProjectRuns          = Phrase{en: "✓ OpenCode is running in %s.", zh: "✓ OpenCode 已在 %s 运行。"}
	ProjectResumes       = Phrase{en: "▸ Tasks now go to %s, which keeps its conversation.", zh: "▸ 之后的任务将发给 %s，之前的对话还在。"}
	ProjectIsFresh       = Phrase{en: "▸ Tasks now go to a new session there.", zh: "▸ 之后的任务将发给那里的新会话。"}
	WasInterrupted       = Phrase{en: "Its last task was cut short, and has not been started again.", zh: "上一个任务中断了，没有自动重新开始。"}
	ProjectFailed        = Phrase{en: "⚠️ OpenCode did not start in %s: %s", zh: "⚠️ %s 的 OpenCode 没能启动：%s"}
	TaskAwaitsStart      = Phrase{en: "🕓 The task is stored, and goes to %s as soon as OpenCode has started.", zh: "🕓 任务已保存，OpenCode 启动后就发给 %s。"}
	NotStartedYet        = Phrase{en: "⏳ OpenCode is still starting in %s. Send that again in a moment.", zh: "⏳ %s 的 OpenCode 还在启动，请稍后再发一次。"}
	NotRunningIn         = Phrase{en: "⚠️ OpenCode is not running in %s.", zh: "⚠️ %s 的 OpenCode 没有在运行。"}
	NotRunningAnywhere   = Phrase{en: "⚠️ No OpenCode is connected. Start one here:", zh: "⚠️ 没有已连接的 OpenCode。可以在这里启动："}

	StartInButton  = Phrase{en: "▶ Start OpenCode in %s", zh: "▶ 在 %s 启动 OpenCode"}
	ResumeButton   = Phrase{en: "▶ Start OpenCode and resume", zh: "▶ 启动 OpenCode 并恢复会话"}
	ProjectsButton = Phrase{en: "Projects", zh: "项目"}
	CarryOnButton  = Phrase{en: "▶ Carry on with that task", zh: "▶ 接着做那个任务"}
	// CarryOn goes to the agent.
	CarryOn = Phrase{
		en: "OpenCode exited in the middle of your last task. Check how far it got, and carry on from there.",
		zh: "OpenCode 在你做上一个任务时退出了。请先确认做到了哪一步，再接着完成。",
	}

	NoSuchProjectErr = Phrase{
		en: "there is no project %q: start OpenCode there once, or add its parent folder to the setting projects",
		zh: "找不到项目 %q：请先在那里启动一次 OpenCode，或把它的上级目录加到设置 projects 里",
	}
	SeveralProjectsErr = Phrase{en: "several projects are called %q: give its folder", zh: "有多个项目叫 %q：请给出它的目录"}
	CannotStart        = Phrase{en: "this bridge cannot start programs", zh: "这个桥接服务无法启动程序"}
	FolderGone         = Phrase{en: "its folder %s is gone, or has become a link", zh: "它的目录 %s 已不存在，或变成了链接"}
	EndedAtStart       = Phrase{en: "it exited at once, and its last words were: %s", zh: "它刚启动就退出了，最后的输出是：%s"}
	NeverConnected     = Phrase{
		en: "it did not connect within 2 minutes. On the computer, look at its tmux pane, or run `kirohook doctor`",
		zh: "2 分钟内没有连上。请在电脑上查看它的 tmux 窗格，或运行 `kirohook doctor`",
	}
)
