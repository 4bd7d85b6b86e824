package words

// setupFailures are the errors of set-up and uninstall.
var setupFailures = []Phrase{
	{
		en: "no route to Telegram is set: set KIRO_TELEGRAM_TOKEN, or run `kirohook setup openclaw --yes` first",
		zh: "还没有设置通往 Telegram 的通道：请设置 KIRO_TELEGRAM_TOKEN，或先运行 `kirohook setup openclaw --yes`",
	},
	{en: "there is no %s: run this as the user that runs the gateway", zh: "找不到 %s：请以运行网关的用户身份执行本命令"},
	{en: "broken or not installed: %s", zh: "有故障或未安装：%s"},
	{en: "%s is read-only, so it was left alone: make it writable and run this again", zh: "%s 是只读的，未作改动：请改为可写后再运行一次"},
	{en: "cannot write %s, which is as it was: %w", zh: "无法写入 %s，文件保持原样：%w"},
	{en: "%s must hold one object, in { }. The file was left alone", zh: "%s 必须是一个用 { } 括起来的对象。该文件未作改动"},
	{en: "%s includes itself", zh: "%s 引用了它自己"},
	{
		en: "%s line %d is not valid JSON5: mend it there or just before. The file was left alone",
		zh: "%s 第 %d 行不是有效的 JSON5：请检查这一行或它前面。该文件未作改动",
	},
	{
		en: "%s holds a value that JSON cannot, such as Infinity or NaN: replace it. The file was left alone",
		zh: "%s 含有 JSON 无法表示的值，例如 Infinity 或 NaN：请替换。该文件未作改动",
	},
	{
		en: "OpenClaw refuses a write that halves %s: edit it by hand, or copy its .kirohook.bak back, and run this again",
		zh: "OpenClaw 拒绝会让 %s 缩小一半的写入：请手动编辑，或把它的 .kirohook.bak 复制回去，再运行一次",
	},
	{en: "`openclaw config patch` left its config as it was: %s", zh: "`openclaw config patch` 没有改动配置：%s"},
	{
		en: "openclaw is not on PATH, and only it may change its config: put it there and run this again",
		zh: "PATH 中找不到 openclaw，而它的配置只能由它来改：请加入 PATH 后再运行一次",
	},
	{
		en: "the gateway's hooks.token comes from a variable or a secret store: set KIRO_HOOK_TOKEN to its value and run this again",
		zh: "网关的 hooks.token 来自环境变量或密钥库：请把它的值设为 KIRO_HOOK_TOKEN，再运行一次",
	},
	{
		en: "set-up changed %s: run this again with the OPENCLAW_ variables that name it",
		zh: "setup 改过 %s：请带上指向它的 OPENCLAW_ 环境变量再运行一次",
	},
	{en: "takes its %q from %s, so nothing can be added there", zh: "的 %q 取自 %s，无法在那里添加内容"},
	{en: "has a %q that is not an object, in { }", zh: "的 %q 不是用 { } 括起来的对象"},
	{
		en: "the route to Telegram is still down: mend it as `kirohook doctor` says, then run `kirohook setup chat`",
		zh: "通往 Telegram 的通道仍然不通：请按 `kirohook doctor` 的提示修复，再运行 `kirohook setup chat`",
	},
	{en: "not paired: %w", zh: "配对失败：%w"},
	{en: "the test card was not sent: %w", zh: "测试卡片没有发出：%w"},
	{en: "the test card was not delivered: %s", zh: "测试卡片没有送达：%s"},
	{
		en: "the test card got no answer: `kirohook doctor` checks each link, and `kirohook setup chat` sends another",
		zh: "测试卡片没有得到回答：可用 `kirohook doctor` 逐项检查，用 `kirohook setup chat` 再发一张",
	},
	{en: "left as it was, as you chose", zh: "已按你的选择保持原样"},
	{
		en: "%s, the list of what set-up added, is damaged: move it away, and uninstall will leave other programs' configs as they are",
		zh: "记录 setup 改动的 %s 已损坏：请把它移走，卸载时将不再改动其他程序的配置",
	},
	{en: "%s is not a folder: give --up the project that OpenCode should open", zh: "%s 不是目录：请在 --up 后写上要让 OpenCode 打开的项目"},
	{
		en: "%s is written, but %w. Run this from a login session, or keep `kirohook serve` running in tmux",
		zh: "已写入 %s，但 %w。请在登录会话中运行本命令，或在 tmux 中保持运行 `kirohook serve`",
	},
	{en: "`%s` failed: %s", zh: "`%s` 失败：%s"},
	{en: "nobody answered: run this in a terminal, or add --yes", zh: "没有人回答：请在终端中运行，或加上 --yes"},
	{en: "stopped with every file whole: run the same command again to go on", zh: "已中止，所有文件完好：再运行同一条命令即可继续"},
	{en: "cannot hide what you type: %w", zh: "无法隐藏你的输入：%w"},
	{en: "cannot find where kirohook is installed: %w", zh: "找不到 kirohook 的安装位置：%w"},
	{
		en: "a bridge still uses the history: quit `kirohook` and `kirohook serve`, and run this again",
		zh: "仍有桥接服务在使用历史记录：请退出 `kirohook` 和 `kirohook serve`，再运行一次",
	},
}
