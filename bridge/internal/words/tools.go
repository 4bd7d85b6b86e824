package words

// Why no level allows a call. Each takes the program's name, with its subcommand if it has one.
var (
	ToolInstalls    = Phrase{en: "%s installs or removes software", zh: "%s 会安装或移除软件"}
	ToolPushes      = Phrase{en: "%s pushes or publishes", zh: "%s 会推送或发布"}
	ToolUsesNetwork = Phrase{en: "%s uses the network", zh: "%s 会访问网络"}
	ToolInlineCode  = Phrase{en: "%s runs inline code", zh: "%s 会运行内联代码"}
	ToolRunsProgram = Phrase{en: "%s runs another program", zh: "%s 会运行其他程序"}
	ToolLosesWork   = Phrase{en: "%s can lose work", zh: "%s 可能丢失已有的工作"}
	ToolActsOutside = Phrase{en: "%s acts outside the project", zh: "%s 会影响项目之外"}
	ToolShowsSecret = Phrase{en: "%s can show credentials", zh: "%s 可能显示凭据"}
	ToolSkipsChecks = Phrase{en: "%s skips the project's checks", zh: "%s 会跳过项目的检查"}
	ToolReconfigure = Phrase{en: "%s changes a tool's settings", zh: "%s 会更改工具的配置"}
)
