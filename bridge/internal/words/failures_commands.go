package words

// commandFailures are the errors of the command line.
var commandFailures = []Phrase{
	{en: "the level %w", zh: "级别%w"},
	{en: "--for takes a time above 0 with its unit, such as 30m, 2h or 1d", zh: "--for 需要大于 0 且带单位的时长，例如 30m、2h 或 1d"},
	{en: "--for goes with a level, as in: kirohook auto work --for 2h", zh: "--for 要和级别一起用，例如：kirohook auto work --for 2h"},
	{en: "--auto %w", zh: "--auto %w"},
	{
		en: "check takes a command, or a path after --edit, as in: kirohook check -- 'npm test'",
		zh: "check 需要一条命令，或在 --edit 后跟一个路径，例如：kirohook check -- 'npm test'",
	},
	{en: "put check's own flags first, and then -- and the command", zh: "请先写 check 自己的选项，再写 -- 和命令"},
	{en: "--edit takes one path: quote it if it has spaces", zh: "--edit 只接受一个路径：含空格时请加引号"},
	{en: "--dir takes a project's folder, and %q is not a folder", zh: "--dir 需要项目目录，而 %q 不是目录"},
	{
		en: "the bridge did not answer in %s, so the result is unknown: restart it, and look again",
		zh: "桥接服务在 %s 内没有响应，结果未知：请重启它后再查看",
	},
	{en: "the dashboard needs a terminal: `kirohook serve` runs without one", zh: "仪表盘需要终端：不需要界面时请用 `kirohook serve`"},
	{en: "cannot take the bridge's lock: %w", zh: "无法取得桥接服务的锁：%w"},
	{en: "%w: see `%s --help`", zh: "%w：请查看 `%s --help`"},
	{en: "pipe a JSON notice in: `kirohook notify --help` has examples", zh: "请通过管道传入 JSON 通知：示例见 `kirohook notify --help`"},
	{
		en: "unknown format %q: use confirm_request, confirm_reply, phase_complete or error",
		zh: "未知的格式 %q：请用 confirm_request、confirm_reply、phase_complete 或 error",
	},
	{en: "there are %d pauses: name one by the id that `kirohook status` shows", zh: "共有 %d 处暂停：请用 `kirohook status` 显示的 ID 指定一个"},
	{en: "risk takes a command, as in: kirohook risk 'git push --force'", zh: "risk 需要一条命令，例如：kirohook risk 'git push --force'"},
	{en: "the rules can't be listed", zh: "无法列出规则"},
	{en: "send takes the task's text, as in: kirohook send \"fix the tests\"", zh: "send 需要任务内容，例如：kirohook send \"修复测试\""},
	{en: "the files have changed since they were listed, so nothing was done: run it again", zh: "列出之后文件又有变化，因此没有做任何改动：请再运行一次"},
	{en: "interrupted", zh: "已中断"},
	{en: "no answer was given: add --yes to go ahead without one", zh: "没有得到回答：加上 --yes 可以直接执行"},
	{en: "cannot open the bridge's socket: %w", zh: "无法打开桥接服务的套接字：%w"},
	{en: "%q is not a folder: give the project's folder, or none for the current one", zh: "%q 不是目录：请给出项目目录，不写则用当前目录"},
	{
		en: "tmux is not on PATH: install it with `brew install tmux` or `apt install tmux`, or run `opencode` and `kirohook` in two terminals",
		zh: "PATH 中找不到 tmux：请用 `brew install tmux` 或 `apt install tmux` 安装，或在两个终端里分别运行 `opencode` 和 `kirohook`",
	},
	{
		en: "opencode is not on PATH: install it with `npm install -g opencode-ai`",
		zh: "PATH 中找不到 opencode：请用 `npm install -g opencode-ai` 安装",
	},
	{en: "tmux could not %s (%w): %s. `up` needs tmux 3.2 or later", zh: "tmux 无法执行 %s（%w）：%s。`up` 需要 tmux 3.2 或更高版本"},
	{en: "%s takes the request's id, which `kirohook status` shows", zh: "%s 需要请求的 ID，可用 `kirohook status` 查看"},
	{en: "%s takes the rule's id, which `kirohook rules` shows", zh: "%s 需要规则的 ID，可用 `kirohook rules` 查看"},

	{en: "%s takes the task's id, which `kirohook queue` shows", zh: "%s 需要任务的 ID，可用 `kirohook queue` 查看"},
}
