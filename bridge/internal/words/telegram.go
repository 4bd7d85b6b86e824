package words

// The troubles of either route. A peer is Telegram or the gateway.
var (
	PeerSilent       = Phrase{en: "%s did not answer in time", zh: "%s 没有及时响应"}
	PeerUnreachable  = Phrase{en: "%s cannot be reached (%s)", zh: "无法连接 %s（%s）"}
	InboundNotStored = Phrase{
		en: "A message from the chat could not be stored, and will be fetched again (%s)",
		zh: "聊天中的一条消息未能保存，稍后会重新获取（%s）",
	}
	InboundNotStoredFix = Phrase{en: "Run `kirohook doctor`", zh: "请运行 `kirohook doctor`"}
)

// Why Telegram cannot be reached or understood.
var (
	TelegramGarbled  = Phrase{en: "Telegram's answer to %s could not be read: %v", zh: "无法解析 Telegram 对 %s 的响应：%v"}
	TelegramReachFix = Phrase{
		en: "Check the network. Where Telegram is blocked, set `proxy` in the settings or HTTPS_PROXY",
		zh: "请检查网络。如果 Telegram 被屏蔽，请在设置中填写 `proxy`，或设置 HTTPS_PROXY",
	}
	NotTelegram    = Phrase{en: "Something other than Telegram answered (%s)", zh: "响应不是来自 Telegram（%s）"}
	NotTelegramFix = Phrase{
		en: "Check KIRO_TELEGRAM_API and the proxy, or sign in to this network",
		zh: "请检查 KIRO_TELEGRAM_API 和代理，或先登录当前网络",
	}
	TelegramBadURL = Phrase{
		en: "The bot's token or the Bot API's address cannot be part of a URL",
		zh: "机器人令牌或 Bot API 地址无法组成 URL",
	}
	TelegramBadURLFix = Phrase{
		en: "Check KIRO_TELEGRAM_TOKEN and KIRO_TELEGRAM_API",
		zh: "请检查 KIRO_TELEGRAM_TOKEN 和 KIRO_TELEGRAM_API",
	}
)

// Why Telegram refused a call.
var (
	BotHasRival    = Phrase{en: "Another program is polling with the same bot token", zh: "另一个程序正在用同一个机器人令牌接收消息"}
	BotHasRivalFix = Phrase{
		en: "Stop it, or make KiroHook a bot of its own with @BotFather",
		zh: "请停止它，或在 @BotFather 为 KiroHook 单独创建一个机器人",
	}
	BotHasWebhook = Phrase{
		en: "This bot has a webhook, so another program gets its messages",
		zh: "此机器人设置了 webhook，消息会被另一个程序收走",
	}
	BotHasWebhookFix = Phrase{
		en: "Remove it with the Bot API's deleteWebhook, or make KiroHook a bot of its own with @BotFather",
		zh: "请用 Bot API 的 deleteWebhook 移除它，或在 @BotFather 为 KiroHook 单独创建一个机器人",
	}
	BotMayNotWrite = Phrase{en: "The bot may not write in the chat", zh: "机器人无权在此聊天中发言"}
	BotMutedFix    = Phrase{
		en: "Let it send messages in the group's permissions, and reopen a closed General topic",
		zh: "请在群组权限中允许它发送消息；如果 General 话题已关闭，请重新打开",
	}
	BotNoTopics    = Phrase{en: "The bot cannot make topics in this chat", zh: "机器人无法在此聊天中创建话题"}
	BotNoTopicsFix = Phrase{
		en: "Turn on Topics in the group, and make the bot an admin who may manage them",
		zh: "请在群组中开启话题，并把机器人设为可以管理话题的管理员",
	}
	BotRemovedFix = Phrase{
		en: "Add the bot to the group again, or open its private chat and press Start",
		zh: "请把机器人重新加入群组，或打开与它的私聊并按 Start",
	}
	BotTokenFix = Phrase{
		en: "Copy the token from @BotFather into KIRO_TELEGRAM_TOKEN",
		zh: "请把 @BotFather 给出的令牌填入 KIRO_TELEGRAM_TOKEN",
	}
	BotTokenRefused = Phrase{en: "Telegram refused the bot's token", zh: "Telegram 拒绝了机器人令牌"}
	CauseWithResult = Phrase{en: "%s (%s)", zh: "%s（%s）"}
	ChatUnknown     = Phrase{en: "Telegram does not know chat %d for this bot", zh: "Telegram 找不到此机器人的聊天 %d"}
	ChatUnknownFix  = Phrase{
		en: "Add the bot to the chat and check KIRO_CHAT, or run `kirohook setup chat`",
		zh: "请把机器人加入聊天并检查 KIRO_CHAT，或运行 `kirohook setup chat`",
	}
	TelegramFailed  = Phrase{en: "Telegram failed", zh: "Telegram 出错"}
	TelegramPause   = Phrase{en: "Telegram asked for a pause of %s", zh: "Telegram 要求暂停 %s"}
	TelegramRefused = Phrase{en: "Telegram refused %s", zh: "Telegram 拒绝了 %s"}
)

// What limits a chat that works.
var (
	ChatMoved = Phrase{
		en: "The group became a supergroup with a new id, which KiroHook follows",
		zh: "群组已升级为超级群组并换了编号，KiroHook 已自动跟随",
	}
	ChatMovedFix = Phrase{en: "Set KIRO_CHAT to %d", zh: "请把 KIRO_CHAT 设为 %d"}
	BotPrivacy   = Phrase{
		en: "The bot is in privacy mode, so it gets only buttons, commands and replies from the group",
		zh: "机器人处于隐私模式，在群组中只能收到按钮、命令和回复",
	}
	BotPrivacyFix = Phrase{
		en: "Make it an admin of the group, or turn off /setprivacy at @BotFather and add it to the group again",
		zh: "请把它设为群组管理员，或在 @BotFather 关闭 /setprivacy 后重新加入群组",
	}
)
