package words

// Why a call to the OpenClaw gateway or its plugin failed.
var (
	GatewayBadURL      = Phrase{en: "The gateway's address is not a URL", zh: "网关的地址不是 URL"}
	GatewayBotTokenFix = Phrase{
		en: "Put the token from @BotFather into the gateway's channels.telegram.botToken",
		zh: "请把 @BotFather 给出的令牌填入网关的 channels.telegram.botToken",
	}
	GatewayFailed         = Phrase{en: "The gateway failed: %s", zh: "网关出错：%s"}
	GatewayForeignChat    = Phrase{en: "The gateway does not know chat %d", zh: "网关的配置中没有聊天 %d"}
	GatewayForeignChatFix = Phrase{
		en: "Check KIRO_CHAT, and run `kirohook setup openclaw`",
		zh: "请检查 KIRO_CHAT，并运行 `kirohook setup openclaw`",
	}
	GatewayNoTelegram    = Phrase{en: "The gateway cannot reach Telegram (%s)", zh: "网关无法连接 Telegram（%s）"}
	GatewayNoTelegramFix = Phrase{
		en: "Check its network and its channels.telegram settings",
		zh: "请检查它的网络和 channels.telegram 设置",
	}
	GatewayPeer     = Phrase{en: "The gateway", zh: "OpenClaw 网关"}
	GatewayReachFix = Phrase{
		en: "Start it with `openclaw gateway`, or check KIRO_OPENCLAW_URL",
		zh: "请用 `openclaw gateway` 启动它，或检查 KIRO_OPENCLAW_URL",
	}
	GatewayRestartFix = Phrase{
		en: "Run `kirohook setup openclaw`, and restart the gateway",
		zh: "请运行 `kirohook setup openclaw`，然后重启网关",
	}
	GatewaySilentFix   = Phrase{en: "Check that it runs and can reach Telegram", zh: "请确认它正在运行，并且能连接 Telegram"}
	GatewayStarting    = Phrase{en: "The gateway is starting, or is not ready", zh: "网关正在启动，或尚未就绪"}
	GatewayStartingFix = Phrase{
		en: "Wait a minute, then run `openclaw gateway status`",
		zh: "请等一分钟，再运行 `openclaw gateway status`",
	}
	GatewayURLFix    = Phrase{en: "Check KIRO_OPENCLAW_URL", zh: "请检查 KIRO_OPENCLAW_URL"}
	HookTokenRefused = Phrase{
		en: "The gateway refused the hook token (401 Unauthorized)",
		zh: "网关拒绝了 hook 令牌（401 Unauthorized）",
	}
	HookTokenRefusedFix = Phrase{
		en: "Set KIRO_HOOK_TOKEN to hooks.token from its openclaw.json, or run `kirohook setup openclaw`",
		zh: "请把 KIRO_HOOK_TOKEN 设为其 openclaw.json 中的 hooks.token，或运行 `kirohook setup openclaw`",
	}
	HookTokenUnset    = Phrase{en: "No hook token is set", zh: "没有设置 hook 令牌"}
	HookTokenUnsetFix = Phrase{
		en: "Run `kirohook setup openclaw`, or set KIRO_HOOK_TOKEN to the gateway's hooks.token",
		zh: "请运行 `kirohook setup openclaw`，或把 KIRO_HOOK_TOKEN 设为网关的 hooks.token",
	}
	NotGateway     = Phrase{en: "Something other than an OpenClaw gateway answered (%s)", zh: "响应不是来自 OpenClaw 网关（%s）"}
	PluginGarbled  = Phrase{en: "The plugin's answer could not be read (%v)", zh: "无法解析插件的响应（%v）"}
	PluginProtocol = Phrase{
		en: "The gateway's plugin speaks protocol %.8q, and this KiroHook speaks %q",
		zh: "网关插件使用协议 %.8q，而本 KiroHook 使用 %q",
	}
	PluginRefused = Phrase{en: "The plugin refused: %s", zh: "插件拒绝了请求：%s"}
)

// What the gateway's config or state does to the route.
var (
	GatewayDeaf = Phrase{
		en: "The gateway has stopped listening to Telegram after three crashes, so no answer or task arrives",
		zh: "网关崩溃三次后已停止监听 Telegram，收不到回答和任务",
	}
	GatewayDeafFix = Phrase{
		en: `Run: openclaw gateway call channels.start --params '{"channel":"telegram"}'`,
		zh: `请运行：openclaw gateway call channels.start --params '{"channel":"telegram"}'`,
	}
	GatewayWantsMention = Phrase{
		en: "The gateway wants a mention in this group, so a plain RUN or task never arrives",
		zh: "网关要求在此群组中 @ 机器人，直接发送的 RUN 或任务无法送达",
	}
	GatewayMerges        = Phrase{en: "The gateway joins messages that are sent in quick succession", zh: "网关会把连续快速发送的消息合并"}
	GatewaySetupFix      = Phrase{en: "Run `kirohook setup openclaw`", zh: "请运行 `kirohook setup openclaw`"}
	GatewayHidesForwards = Phrase{
		en: "The gateway hides whether a message was forwarded, so only buttons can answer",
		zh: "网关隐藏了消息是否为转发，因此只能用按钮回答",
	}
	GatewayHidesForwardsFix = Phrase{
		en: `Set its channels.telegram.contextVisibility to "all"`,
		zh: `请把它的 channels.telegram.contextVisibility 设为 "all"`,
	}
	GatewayDropsPresses = Phrase{
		en: "The gateway's capabilities.inlineButtons leaves this chat out, so buttons do nothing and only typed answers count",
		zh: "网关的 capabilities.inlineButtons 不包含此聊天，因此按钮无效，只能打字回答",
	}
	GatewayDropsPressesFix = Phrase{
		en: `Set its channels.telegram.capabilities.inlineButtons, and the account's own if it has one, to "allowlist" or "all"`,
		zh: `请把它的 channels.telegram.capabilities.inlineButtons（以及该账号自己的同名设置）设为 "allowlist" 或 "all"`,
	}
	GatewayOtherPlugin = Phrase{
		en: "The gateway runs the plugin of another KiroHook version",
		zh: "网关运行的是另一个 KiroHook 版本的插件",
	}
	GatewayNoHook = Phrase{
		en: "The gateway has not loaded KiroHook's hook, so its starts and stops are not shown",
		zh: "网关没有加载 KiroHook 的 hook，因此不会显示它的启动和停止",
	}
	GatewayNoHookFix = Phrase{
		en: "Run `openclaw hooks enable kirohook`, and restart the gateway",
		zh: "请运行 `openclaw hooks enable kirohook`，然后重启网关",
	}
)

// The troubles of the webhook, which serves when the gateway has no plugin.
var (
	WebhookOff = Phrase{
		en: "The gateway has no KiroHook plugin, and its webhook at /hooks is off",
		zh: "网关没有 KiroHook 插件，/hooks 的 webhook 也已关闭",
	}
	WebhookTextOnly    = Phrase{en: "The webhook carries only new text", zh: "webhook 只能发送新的文字消息"}
	WebhookUnconfirmed = Phrase{
		en: "The gateway took the message, but did not confirm that its model posted it",
		zh: "网关收下了消息，但没有确认它的模型已经发出",
	}
	WebhookRefused = Phrase{en: "The gateway refused the message: %s", zh: "网关拒绝了这条消息：%s"}
	WebhookOneWay  = Phrase{
		en: "The gateway has no KiroHook plugin, so messages pass through its model and no answer comes back",
		zh: "网关没有 KiroHook 插件，消息要经过它的模型转发，也收不到回答",
	}
)

// What the gateway's plugin says while no bridge runs. After a change, run
// `go generate ./bridge/openclaw`, which copies these into the plugin.
var (
	PluginOffline = Phrase{
		en: "KiroHook is offline. Your message is kept, and is handled when it is back.",
		zh: "KiroHook 已离线。消息已保存，恢复后会处理。",
	}
	PluginDropped = Phrase{
		en: "This chat no longer belongs to the machine that was offline, so the messages that waited for it were dropped. Send again what you still want.",
		zh: "这个聊天已不再属于之前离线的那台机器，留给它的消息已丢弃。仍需处理的请重发。",
	}
	// PluginTaken is shown by a bridge of an older version, which has no words of its own for it.
	PluginTaken = Phrase{
		en: "the machine %s has this chat. Upgrade KiroHook here, and run `kirohook setup chat`",
		zh: "这个聊天已归机器 %s 使用。请升级本机的 KiroHook，再运行 `kirohook setup chat`",
	}
	PluginInboxFull = Phrase{
		en: "KiroHook is offline and its inbox is full. New messages are not kept: send them again when it is back.",
		zh: "KiroHook 已离线，且收件箱已满。新消息不会保存，请在恢复后重发。",
	}
)
