package words

// settingsFailures are what can be wrong with the settings. Most read on from a name.
var settingsFailures = []Phrase{
	{
		en: "must be an amount in US dollars with no comma, such as 5 or 2.50, or 0 for no budget",
		zh: "必须是不带逗号的美元金额，例如 5 或 2.50；0 表示不设预算",
	},
	{en: "is over %d KB, which no settings file needs: is it the right file?", zh: "超过了 %d KB，设置文件不会这么大：是不是选错了文件？"},
	{en: "is not text: %w", zh: "不是文本文件：%w"},
	{en: "is not valid TOML", zh: "不是有效的 TOML"},
	{en: "line %d: begin each rule with [[rule]], on a line of its own", zh: "第 %d 行：每条规则都要以单独一行的 [[rule]] 开头"},
	{
		en: "line %d: %s is set a second time: keep one, or begin a new rule with [[rule]]",
		zh: "第 %d 行：%s 设置了两次：请只保留一个，或用 [[rule]] 另起一条规则",
	},
	{en: "line %d: %s is set a second time: keep one", zh: "第 %d 行：%s 设置了两次：请只保留一个"},
	{en: "line %d is not UTF-8: save the file as UTF-8", zh: "第 %d 行不是 UTF-8：请用 UTF-8 保存文件"},
	{en: "line %d ends in CR alone: save the file with LF line ends", zh: "第 %d 行只以 CR 结尾：请用 LF 换行保存文件"},
	{en: "line %d is a Markdown fence: remove it", zh: "第 %d 行是 Markdown 的代码围栏：请删掉"},
	{
		en: "line %d: %s has a curly quote, a full-width sign or a special space: type the plain one",
		zh: "第 %d 行：%s 中有中文引号、全角符号或特殊空格：请改成半角",
	},
	{en: "line %d: %s is not valid TOML: write %s = \"value\", with the quotes", zh: "第 %d 行：%s 不是有效的 TOML：请写成 %s = \"值\"，带上引号"},
	{en: "%q is not a section: begin each rule with [[rule]]", zh: "没有 %q 这个小节：每条规则都要以 [[rule]] 开头"},
	{
		en: "[%s] is not a section: settings stand at the top of the file, and only [[rule]] and [[risk]] follow",
		zh: "没有 [%s] 这个小节：设置项写在文件最前面，后面只能跟 [[rule]] 和 [[risk]]",
	},
	{en: "%s stands under [[%s]]: move it to the top of the file", zh: "%s 写在了 [[%s]] 下面：请移到文件最前面"},
	{en: "%q is not a setting: begin each rule with [[rule]]", zh: "没有 %q 这个设置项：每条规则都要以 [[rule]] 开头"},
	{en: "%q is not a setting: did you mean %s?", zh: "没有 %q 这个设置项：是想写 %s 吗？"},
	{en: "line %d: %w", zh: "第 %d 行：%w"},
	{en: "%s takes one value, not a list", zh: "%s 只能有一个值，不能是列表"},
	{en: "%s must be a whole number, or text in quotes", zh: "%s 必须是整数，或带引号的文本"},
	{en: "is not UTF-8 text: type or paste it again", zh: "不是 UTF-8 文本：请重新输入或粘贴"},
	{en: "cannot read the settings: %w", zh: "无法读取设置：%w"},
	{en: "cannot find the home folder: set HOME", zh: "找不到主目录：请设置 HOME"},
	{en: "cannot make KiroHook's folder: %w", zh: "无法创建 KiroHook 的目录：%w"},
	{en: "%s is not a folder of your own: remove it, or set XDG_STATE_HOME", zh: "%s 不是你自己的目录：请删除它，或设置 XDG_STATE_HOME"},
	{en: "%s is over %d MB, too large for a config", zh: "%s 超过了 %d MB，配置文件不会这么大"},
	{en: "line %d: the rule that begins on line %d %w", zh: "第 %d 行：从第 %d 行开始的规则%w"},
	{en: "line %d: the rule %w", zh: "第 %d 行：规则%w"},
	{
		en: "has the unknown key %q: a rule takes action, command or path, project and message",
		zh: "含有未知的键 %q：规则只接受 action、command 或 path、project 和 message",
	},
	{en: "needs one text in quotes as its %s", zh: "的 %s 必须是一段带引号的文本"},
	{
		en: "has a line end, a special space or an invisible character in its %s: type it again, on one line",
		zh: "的 %s 中有换行、特殊空格或不可见字符：请在一行内重新输入",
	},
	{en: "has more than %d bytes in its %s: shorten it", zh: "的 %[2]s 超过了 %[1]d 字节：请缩短"},
	{en: "needs the action \"allow\", \"ask\" or \"deny\"", zh: "的 action 必须是 \"allow\"、\"ask\" 或 \"deny\""},
	{
		en: "needs a command or a path, such as command = \"make *\" or path = \"docs/*\"",
		zh: "需要 command 或 path，例如 command = \"make *\" 或 path = \"docs/*\"",
	},
	{en: "has both a command and a path: write a rule for each", zh: "同时写了 command 和 path：请各写一条规则"},
	{
		en: "has a command that a shell could not read: write a program and its words, such as \"npm install *\", and close each quote",
		zh: "的命令无法被 shell 解析：请写程序名和参数，例如 \"npm install *\"，并让引号成对",
	},
	{en: "has a # comment inside its command: move it after the closing quote", zh: "的命令中有 # 注释：请移到结尾的引号之后"},
	{
		en: "has a redirection in its command: leave it out, and write a path rule for the file",
		zh: "的命令中有重定向：请去掉，并为那个文件另写一条 path 规则",
	},
	{en: "has more than one plain command: write a rule for each program", zh: "含有不止一条命令：请为每个程序各写一条规则"},
	{en: "has ~ in its project, and the home folder is not known: set HOME", zh: "的 project 中有 ~，但不知道主目录在哪里：请设置 HOME"},
	{
		en: "needs one folder as its project, from / or ~ and with no *, such as \"~/code/shop\"",
		zh: "的 project 必须是一个以 / 或 ~ 开头、不含 * 的目录，例如 \"~/code/shop\"",
	},
	{en: "line %d: begin each %s with [[%s]]", zh: "第 %d 行：每条 %s 都要以 [[%s]] 开头"},
	{
		en: "a risk rule has no %q: it takes command or path, level and reason",
		zh: "风险规则没有 %q 这个键：它只接受 command 或 path、level 和 reason",
	},
	{en: "a risk rule's %s must be text in quotes", zh: "风险规则的 %s 必须是带引号的文本"},
	{en: "has a line end or an invisible character inside it: paste it again", zh: "中有换行或不可见字符：请重新粘贴"},
	{en: "has a character that no bot token has: paste it again from @BotFather", zh: "中有机器人令牌不该有的字符：请从 @BotFather 重新复制"},
	{
		en: "must be an address such as https://host or http://localhost:18789, with no password or query",
		zh: "必须是 https://host 或 http://localhost:18789 这样的地址，不能带密码或查询参数",
	},
	{
		en: "must be an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080",
		zh: "必须是 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080 这样的地址",
	},
	{
		en: "must be a loopback address such as http://localhost:3000, because it takes notices without a token",
		zh: "必须是 http://localhost:3000 这样的本机地址，因为它接收通知时不验证令牌",
	},
	{
		en: "must be a chat id such as -1001234567890, or ID:topic:N; `kirohook setup chat` finds it for you",
		zh: "必须是 -1001234567890 这样的聊天 ID，或 ID:topic:N；`kirohook setup chat` 会帮你找到",
	},
	{
		en: "must be people's numeric Telegram ids, not names or a group's id; `kirohook setup chat` finds yours",
		zh: "必须是用户的 Telegram 数字 ID，不能是用户名或群组 ID；`kirohook setup chat` 会帮你找到",
	},
	{
		en: "must be the whole names of tools, such as [\"interactive_bash\"], with no *; `kirohook doctor` lists them",
		zh: "必须是完整的工具名，例如 [\"interactive_bash\"]，不能带 *；可用 `kirohook doctor` 查看",
	},
	{en: "must be \"zh\" or \"en\"", zh: "必须是 \"zh\" 或 \"en\""},
	{en: "must be \"auto\", \"light\" or \"dark\"", zh: "必须是 \"auto\"、\"light\" 或 \"dark\""},
	{en: "must be \"off\", \"read\" or \"work\"", zh: "必须是 \"off\"、\"read\" 或 \"work\""},
	{en: "must be true or false", zh: "必须是 true 或 false"},
	{
		en: "must be a time with its unit, such as \"30s\", \"10m\", \"1h\" or \"90d\", or 0",
		zh: "必须是带单位的时长，例如 \"30s\"、\"10m\"、\"1h\"、\"90d\"，或者 0",
	},
	{en: "must be a time above 0 with its unit, such as \"30m\" or \"1h\"", zh: "必须是大于 0 且带单位的时长，例如 \"30m\" 或 \"1h\""},
	{en: "cannot watch the settings for changes: %w", zh: "无法监视设置的变化：%w"},
	{
		en: "a risk rule needs either command or path: set one of them, such as command = \"make ship\"",
		zh: "风险规则需要 command 或 path 其中之一，例如 command = \"make ship\"",
	},
	{
		en: "a risk rule has the level %q: use \"high\", \"medium\" or \"low\"",
		zh: "风险规则的 level 是 %q：请改用 \"high\"、\"medium\" 或 \"low\"",
	},
	{en: "a risk rule's command has %d words: use at most %d", zh: "风险规则的命令有 %d 个词：最多只能有 %d 个"},
	{
		en: "the risk rule %q has more than one command or a redirection: write a rule for each program",
		zh: "风险规则 %q 含有多条命令或重定向：请为每个程序各写一条规则",
	},
	{
		en: "the risk rule %q has quotes inside its command: leave them out, and write * for a space within a word",
		zh: "风险规则 %q 的命令中有引号：请去掉，词内的空格用 * 表示",
	},
	{en: "%s is not a setting: did you mean %s?", zh: "没有 %s 这个设置项：是想写 %s 吗？"},
	{en: "this line", zh: "这一行"},

	{
		en: "must be the folders that hold your projects, each from / or ~ and with no * or comma, such as [\"~/code\"]",
		zh: "必须是存放项目的目录，以 / 或 ~ 开头，不含 * 和逗号，例如 [\"~/code\"]",
	},
}
