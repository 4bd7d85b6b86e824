package words

// What is said about gated tools, whose calls KiroHook's plugin holds.
var (
	GateWaits = Phrase{
		en: "%s waits for your answer, in the KiroHook dashboard or the chat.",
		zh: "%s 正在等你批准，请到 KiroHook 仪表盘或聊天中回答。",
	}
	GateAtKeyboard = Phrase{
		en: "This route only carries notices: answer at the keyboard, in the KiroHook dashboard",
		zh: "此通道只能通知，请在电脑键盘上处理（KiroHook 仪表盘）",
	}
	GateUnseen    = Phrase{en: "⚠️ It cannot be shown whole, so it can only be rejected.", zh: "⚠️ 无法完整显示，只能拒绝。"}
	GateRewritten = Phrase{
		en: "⚠️ Another plugin changed the input. The first line is its version and the second the model's, and either may run.",
		zh: "⚠️ 另一个插件改动了参数。第一行是改动后的，第二行是模型写的，实际执行的可能是其中任意一个。",
	}
	GateUnsaved    = Phrase{en: "the change to gated_tools is not in force: %s", zh: "gated_tools 的改动尚未生效：%s"}
	GateUnsavedFix = Phrase{en: "Mend that, and save the settings file again.", zh: "请排除故障后，重新保存一次设置文件。"}
)

// What doctor says about the tools of other plugins.
var (
	ToolsGated     = Phrase{en: "held until you answer: %s", zh: "批准后才会执行：%s"}
	ToolsHarmless  = Phrase{en: "%d need no gate: they read, keep notes, start agents or ask", one: "%d needs no gate: it reads, keeps notes, starts agents or asks", zh: "另有 %d 个无需管控：它们只是读取、做记录、启动智能体，或会自行询问"}
	ToolsNone      = Phrase{en: "no other plugin adds any", zh: "没有其他插件添加的工具"}
	ToolsUnlisted  = Phrase{en: "those of other plugins are listed once an OpenCode 1 is connected", zh: "OpenCode 1 连接后，才能列出其他插件的工具"}
	ToolsDangerous = Phrase{
		en: "oh-my-opencode can run commands or change files without asking, through: %s",
		zh: "oh-my-opencode 可以通过以下工具，不经询问就执行命令或修改文件：%s",
	}
	ToolsUncovered    = Phrase{en: "nothing covers these, so they may run without asking: %s", zh: "以下工具不受管控，可能不经询问就执行：%s"}
	ToolsUncoveredFix = Phrase{
		en: "If one runs commands or changes files, add it to gated_tools in %s.",
		zh: "如果其中有会执行命令或修改文件的，请把它加入 %s 的 gated_tools。",
	}
	ToolsNotInForce = Phrase{en: "gated_tools names these, and the plugin has not been told: %s", zh: "gated_tools 列出了以下工具，但插件还不知道：%s"}
	ToolsSetUpFix   = Phrase{en: "Run `kirohook setup opencode`.", zh: "请运行 `kirohook setup opencode`。"}
	ToolsOldPlugin  = Phrase{
		en: "the OpenCode in %s has an older KiroHook plugin, so these run without asking: %s",
		zh: "%s 中的 OpenCode 用的是旧版 KiroHook 插件，以下工具会不经询问就执行：%s",
	}
	ToolsVersion2    = Phrase{en: "gated_tools has no effect in OpenCode %s", zh: "gated_tools 对 OpenCode %s 不起作用"}
	ToolsVersion2Fix = Phrase{
		en: "Only OpenCode 1 holds such calls. Use it, or turn those tools off in this one.",
		zh: "只有 OpenCode 1 能暂停这类调用。请改用它，或在这个版本中停用这些工具。",
	}
)
