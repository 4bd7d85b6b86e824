package words

// The warnings about a connected OpenCode. Each names its own fix.
var (
	AgentUnknownVersion = Phrase{en: "of an unknown version", zh: "的未知版本"}
	AgentUntested       = Phrase{
		en: "OpenCode %s is untested: KiroHook knows 1.1.53 to 1.19, and 2.2",
		zh: "OpenCode %s 未经测试：KiroHook 支持 1.1.53 至 1.19，以及 2.2",
	}
	AgentUntestedWarning = Phrase{en: "%s; if something fails, update both", zh: "%s；如果出现问题，请更新两者"}
	AgentNoClient        = Phrase{
		en: "this OpenCode gives plugins no way to call it, so requests can be answered only in OpenCode: update KiroHook",
		zh: "这个 OpenCode 没有给插件提供调用方式，请求只能在 OpenCode 中回答：请更新 KiroHook",
	}
	AgentNeverAsks = Phrase{
		en: "OpenCode %s without asking (as %s): run `kirohook setup opencode`, or set the permission %q to \"ask\" in the project's or the agent's own config, and restart OpenCode",
		zh: "OpenCode 会不经询问就%s（智能体：%s）：请运行 `kirohook setup opencode`，或在项目或智能体自己的配置中把权限 %q 设为 \"ask\"，然后重启 OpenCode",
	}
	AgentApprovesAll = Phrase{
		en: "this OpenCode approves everything by itself (in %s), so no card is sent and no rule can stop it: start it without --auto, or switch its auto-approve off",
		zh: "这个 OpenCode 会自行批准所有请求（目录：%s），因此不会发送卡片，规则也拦不住：请不带 --auto 启动，或关闭它的自动批准",
	}
	AgentRunsCommands = Phrase{en: "runs commands", zh: "执行命令"}
	AgentEditsFiles   = Phrase{en: "edits files", zh: "修改文件"}
	AgentOldPlugin    = Phrase{
		en: "OpenCode runs an old KiroHook plugin: run `kirohook setup opencode` and restart OpenCode",
		zh: "OpenCode 运行的是旧版 KiroHook 插件：请运行 `kirohook setup opencode`，然后重启 OpenCode",
	}
	AgentNewerPlugin = Phrase{
		en: "OpenCode runs a plugin from a newer KiroHook: restart the bridge with the newer kirohook",
		zh: "OpenCode 运行的插件来自更新的 KiroHook：请用更新的 kirohook 重启桥接服务",
	}
)
