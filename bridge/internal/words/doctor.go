package words

// These phrases are what doctor says about KiroHook itself.
var (
	DoctorBridgeRunning = Phrase{en: "running, %s", zh: "正在运行，%s"}
	DoctorSettingsFix   = Phrase{
		en: "Mend that, and run this again to check the chat too.",
		zh: "请修正后再运行一次，以便同时检查聊天。",
	}
	DoctorNoSettingsFile = Phrase{en: "the defaults and the environment", zh: "默认值和环境变量"}
	DoctorMisspeltFix    = Phrase{en: "Rename the variable.", zh: "请更正变量名。"}
	DoctorNoDatabase     = Phrase{en: "none yet: the bridge makes it", zh: "尚未创建：桥接服务启动时会创建"}
	DoctorDatabaseFix    = Phrase{
		en: "If it is damaged, restart the bridge, which sets it aside and starts a new one.",
		zh: "如果它已损坏，请重启桥接服务，旧文件会被移到一旁，并新建一个数据库。",
	}
	DoctorNoTmux = Phrase{
		en: "tmux is not on PATH, and `kirohook up` needs it",
		zh: "PATH 中找不到 tmux，而 `kirohook up` 需要用到它",
	}
	DoctorNoTmuxFix = Phrase{
		en: "Run `brew install tmux` or `sudo apt install tmux`.",
		zh: "请运行 `brew install tmux` 或 `sudo apt install tmux`。",
	}
	DoctorPrivate = Phrase{en: "private", zh: "仅本人可访问"}
	DoctorExposed = Phrase{en: "Other users have access to %s", zh: "其他用户可以访问 %s"}
)

// These phrases are what doctor says about OpenCode.
var (
	DoctorRunSetupOpenCode = Phrase{
		en: "Run `kirohook setup opencode`, then restart OpenCode.",
		zh: "请运行 `kirohook setup opencode`，然后重启 OpenCode。",
	}
	DoctorFileLeftAlone = Phrase{en: "%s %s. The file was left alone", zh: "%s %s。该文件未作改动"}
	DoctorPluginForeign = Phrase{en: "%s is not KiroHook's plugin", zh: "%s 不是 KiroHook 的插件"}
	DoctorPluginMissing = Phrase{en: "%s is not installed", zh: "%s 尚未安装"}
	DoctorPluginStale   = Phrase{
		en: "%s is from another version, or names another socket",
		zh: "%s 来自其他版本，或指向了别的套接字",
	}
	DoctorScreenForeign = Phrase{
		en: "%s is not KiroHook's, so OpenCode 2's screen may not show a task from the chat",
		zh: "%s 不是 KiroHook 的文件，OpenCode 2 的界面可能不会显示从聊天发来的任务",
	}
	DoctorScreenForeignFix = Phrase{en: "Move it away. %s", zh: "请先把它移走。%s"}
	DoctorScreenStale      = Phrase{
		en: "%s is missing, or from another version, so OpenCode 2's screen may not show a task from the chat",
		zh: "%s 缺失或来自其他版本，OpenCode 2 的界面可能不会显示从聊天发来的任务",
	}
	DoctorInstallOpenCode = Phrase{
		en: "Run `npm install -g opencode-ai`.",
		zh: "请运行 `npm install -g opencode-ai`。",
	}
	DoctorConnection = Phrase{en: "%s: %s", zh: "%s：%s"}
	DoctorConfigFix  = Phrase{
		en: "Mend it, and run `kirohook setup opencode`.",
		zh: "请修正后运行 `kirohook setup opencode`。",
	}
	DoctorOpenCodeOffPath = Phrase{
		en: "opencode is not on PATH, and `kirohook up` needs it there",
		zh: "PATH 中找不到 opencode，而 `kirohook up` 需要用到它",
	}
	DoctorOpenCodeOffPathFix = Phrase{en: "Add its folder to PATH.", zh: "请把它所在的目录加入 PATH。"}
	DoctorOpenCodeMissing    = Phrase{en: "opencode is not on PATH", zh: "PATH 中找不到 opencode"}
	DoctorUntestedFix        = Phrase{en: "If something fails, update both.", zh: "如果遇到问题，请把两者都更新到最新版。"}
	DoctorVersionFailed      = Phrase{en: "`opencode --version` failed", zh: "`opencode --version` 运行失败"}
	DoctorNameClash          = Phrase{
		en: `%s lists "kiro-hook" under "plugin", which installs an npm package of that name and is not KiroHook`,
		zh: `%s 的 "plugin" 中列有 "kiro-hook"，这会安装一个同名的 npm 包，它并不是 KiroHook`,
	}
	DoctorNameClashFix = Phrase{
		en: "Remove that entry. A file in plugins/ loads by itself.",
		zh: "请删除该项。plugins/ 中的文件会自动加载。",
	}
	DoctorServerFix = Phrase{
		en: "Remove %q from %s, and run `kirohook setup opencode`.",
		zh: "请从 %[2]s 中删除 %[1]q，然后运行 `kirohook setup opencode`。",
	}
	DoctorServerMissing = Phrase{
		en: "%s is not in OpenCode's config, so agents cannot send notices",
		zh: "OpenCode 的配置中没有 %s，智能体无法发送通知",
	}
	DoctorServerForeign = Phrase{
		en: "%s is a server of your own, not `kirohook mcp`",
		zh: "%s 是你自己的服务，而不是 `kirohook mcp`",
	}
	DoctorServerGone   = Phrase{en: "%s runs %s, which is gone", zh: "%s 要运行的 %s 已不存在"}
	DoctorRunsCommands = Phrase{en: "runs commands", zh: "运行命令"}
	DoctorEditsFiles   = Phrase{en: "edits files", zh: "修改文件"}
	DoctorOwnRuleFix   = Phrase{
		en: `Your own rule %s in %s allows it. Change it to "ask".`,
		zh: `你在 %[2]s 中的规则 %[1]s 允许了该操作。请把它改为 "ask"。`,
	}
	DoctorNeverAsks      = Phrase{en: "OpenCode %s without asking (as %s)", zh: "OpenCode 会不经询问就%s（智能体：%s）"}
	DoctorAgentNeverAsks = Phrase{en: "The agent %s %s without asking", zh: "智能体 %s 会不经询问就%s"}
	DoctorAgentRuleFix   = Phrase{
		en: `Its own rule %s in %s wins over the global ones. Set its permission.%s to "ask".`,
		zh: `它在 %[2]s 中的规则 %[1]s 优先于全局规则。请把它的 permission.%[3]s 设为 "ask"。`,
	}
	DoctorAsks = Phrase{
		en: "OpenCode asks before commands and edits",
		zh: "OpenCode 在运行命令和修改文件前会先询问",
	}
)

// These phrases are what doctor says about the chat and the gateway.
var (
	DoctorRunSetupChat  = Phrase{en: "Run `kirohook setup chat`.", zh: "请运行 `kirohook setup chat`。"}
	DoctorDashboardOnly = Phrase{
		en: "No chat is set, so requests show only in the dashboard",
		zh: "尚未设置聊天，请求只会显示在仪表盘中",
	}
	DoctorNoToken = Phrase{
		en: "A chat is set, but neither KIRO_TELEGRAM_TOKEN nor KIRO_HOOK_TOKEN",
		zh: "已设置聊天，但 KIRO_TELEGRAM_TOKEN 和 KIRO_HOOK_TOKEN 都没有设置",
	}
	DoctorNoChat        = Phrase{en: "No chat is set", zh: "尚未设置聊天"}
	DoctorNobodyAllowed = Phrase{
		en: "Nobody is allowed, so nobody in the chat can answer or send a task",
		zh: "尚未授权任何用户，聊天中没有人能回答请求或发送任务",
	}
	DoctorPlainHTTP = Phrase{
		en: "The hook token and every command go over plain HTTP to %s",
		zh: "hook 令牌和所有命令都会以明文 HTTP 发往 %s",
	}
	DoctorPlainHTTPFix = Phrase{
		en: "Use an https:// address, a VPN, or a tunnel: ssh -L 18789:localhost:18789 HOST",
		zh: "请改用 https:// 地址、VPN 或隧道：ssh -L 18789:localhost:18789 HOST",
	}
	DoctorAddonStale    = Phrase{en: "%s is missing, or from another version", zh: "%s 缺失或来自其他版本"}
	DoctorAddonStaleFix = Phrase{
		en: "Run `kirohook setup openclaw`, and restart the gateway.",
		zh: "请运行 `kirohook setup openclaw`，然后重启网关。",
	}
)

// These phrases are what doctor says about a config file that cannot be parsed. Each follows the file's path.
var (
	DoctorNotUTF8 = Phrase{
		en: "is not UTF-8 text: save it as UTF-8",
		zh: "不是 UTF-8 文本：请以 UTF-8 编码保存",
	}
	DoctorTooManyBrackets = Phrase{en: "has too many brackets to be a config", zh: "中的括号过多，不像是配置文件"}
	DoctorInvalidJSON     = Phrase{
		en: "line %d, column %d is not valid JSON: mend it there or just before",
		zh: "第 %d 行第 %d 列不是有效的 JSON：请检查该处或稍前的位置",
	}
	DoctorNotAnObject = Phrase{en: "must hold one JSON object, in { }", zh: "必须是一个用 { } 括起来的 JSON 对象"}
)
