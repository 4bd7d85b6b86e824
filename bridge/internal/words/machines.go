package words

// What is said when several machines share a gateway.
var (
	OnMachine = Phrase{en: "Machine: %s", zh: "机器: %s"}

	ClaimTaken = Phrase{
		en: "The machine %s has this chat on the gateway, so this one takes no messages and sends no cards",
		zh: "网关上的这个聊天已归机器 %s 使用，因此本机不接收消息，也不发送卡片",
	}
	ClaimTakenByOlder = Phrase{
		en: "An older KiroHook on another machine has this chat on the gateway, so this one takes no messages and sends no cards",
		zh: "网关上的这个聊天已归另一台机器上的旧版 KiroHook 使用，因此本机不接收消息，也不发送卡片",
	}
	ClaimTakenFix = Phrase{
		en: "Run `kirohook setup chat` here. Pair another chat or topic, or this one to take it over",
		zh: "请在本机运行 `kirohook setup chat`：配对另一个聊天或话题，或重新配对这个聊天以接管它",
	}
	ClaimTwin = Phrase{
		en: "A bridge on %s has this machine's id, as after a state folder was copied, so this one takes no messages and sends no cards",
		zh: "%s 上的 KiroHook 与本机编号相同（多因复制了状态目录），因此本机不接收消息，也不发送卡片",
	}
	ClaimTwinFix = Phrase{
		en: "If this lasts a minute, delete %s, and run `kirohook setup chat`",
		zh: "如果一分钟后仍是如此，请删除 %s，再运行 `kirohook setup chat`",
	}
	MachineNoID    = Phrase{en: "This machine's id could not be stored (%v)", zh: "无法保存本机编号（%v）"}
	MachineNoIDFix = Phrase{en: "Free some disk space, or check the state folder", zh: "请清理磁盘空间，或检查状态目录"}

	// HelpAssistant ends the help in a chat that a gateway serves.
	HelpAssistant = Phrase{
		en: "<code>/claw TEXT</code> — ask OpenClaw's assistant. OpenClaw's own commands, such as /status, go to it too.",
		zh: "<code>/claw 内容</code> — 交给 OpenClaw 的助手。/status 等 OpenClaw 自己的命令也由它处理。",
	}
)
