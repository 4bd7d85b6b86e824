package words

// What is said about the health of the bridge and of an OpenCode's connection to it.
var (
	AgentAway    = Phrase{en: "not connected", zh: "未连接"}
	AgentAwayFix = Phrase{en: "Answers are stored until it is back.", zh: "回答会先保存，重新连接后生效。"}

	BridgeAbsent    = Phrase{en: "No bridge is running", zh: "桥接服务没有在运行"}
	BridgeAbsentFix = Phrase{
		en: "Start `kirohook`, or run `kirohook setup service` to keep one running.",
		zh: "请启动 `kirohook`，或运行 `kirohook setup service` 让它常驻后台。",
	}
	BridgeSilentFix = Phrase{
		en: "Run `kirohook setup service` again, or quit and start `kirohook` or `kirohook serve`.",
		zh: "请重新运行 `kirohook setup service`，或退出后重新启动 `kirohook` 或 `kirohook serve`。",
	}
	BridgeVersion    = Phrase{en: "its version is %s, and this program's is %s", zh: "它的版本是 %s，而本程序的版本是 %s"}
	BridgeVersionFix = Phrase{
		en: "Restart the older one. To restart the bridge, run `kirohook setup service` again, or quit and start `kirohook` or `kirohook serve`.",
		zh: "请重启较旧的一方。要重启桥接服务，请重新运行 `kirohook setup service`，或退出后重新启动 `kirohook` 或 `kirohook serve`。",
	}
)
