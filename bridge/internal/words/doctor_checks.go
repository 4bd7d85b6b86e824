package words

// These phrases say what doctor found of a link that works.
var (
	CheckedHookToken = Phrase{en: "the gateway accepts it", zh: "网关接受这个令牌"}
	CheckedPlugin    = Phrase{en: "the gateway runs this version of KiroHook's plugin", zh: "网关运行着这个版本的 KiroHook 插件"}
	CheckedHook      = Phrase{en: "the gateway has KiroHook's hook, and it is on", zh: "网关已安装并启用 KiroHook 的钩子"}
	CheckedMerging   = Phrase{en: "the gateway passes each message on by itself", zh: "网关逐条转交消息，不会合并"}
	CheckedMention   = Phrase{en: "the group's messages arrive without a mention of the bot", zh: "群里的消息不用 @ 机器人也能收到"}
	CheckedPrivacy   = Phrase{en: "Telegram lets the bot read the chat's messages", zh: "Telegram 允许机器人读取聊天中的消息"}
	CheckedBotToken  = Phrase{en: "Telegram accepts it", zh: "Telegram 接受这个令牌"}
)
