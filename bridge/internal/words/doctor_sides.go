package words

// These phrases are what doctor says about what is not running, and about the side that it does not check.
var (
	DoctorBridgeNotStarted = Phrase{
		en: "No bridge is running, so no card is sent and no task is taken",
		zh: "桥接服务没有在运行，因此不会发送卡片，也不会接收任务",
	}
	DoctorBridgeNotStartedFix = Phrase{
		en: "Start `kirohook up`, or run `kirohook setup service` to keep one running.",
		zh: "请启动 `kirohook up`，或运行 `kirohook setup service` 让它常驻后台。",
	}
	DoctorServiceStopped = Phrase{
		en: "The service is installed, but no bridge is running",
		zh: "后台服务已安装，但桥接服务没有在运行",
	}
	DoctorServiceStoppedFix = Phrase{
		en: "Run `kirohook setup service` to start it. The logs in %s may say why it stopped.",
		zh: "请运行 `kirohook setup service` 启动它。%s 中的日志可能记录了它停止的原因。",
	}
	DoctorStartAll = Phrase{
		en: "To start OpenCode and the bridge, run `kirohook up` in a project.",
		zh: "要启动 OpenCode 和桥接服务，请在项目目录中运行 `kirohook up`。",
	}
	DoctorStartOpenCode = Phrase{
		en: "No OpenCode is connected: run `kirohook up` or `opencode` in a project, or restart one that ran before set-up.",
		zh: "还没有 OpenCode 连接：请在项目目录中运行 `kirohook up` 或 `opencode`，或重启安装前就已运行的那个。",
	}
	DoctorGatewaySide = Phrase{
		en: "This account has only the gateway's side. Run `kirohook doctor` where OpenCode runs too, or `kirohook setup` if that is here.",
		zh: "此账户只安装了网关一侧。请在运行 OpenCode 的地方也运行 `kirohook doctor`；如果就是此账户，请运行 `kirohook setup`。",
	}
)
