package words

// These phrases are what doctor says about a proxy in a Mac's System Settings.
var (
	ProxyUnused = Phrase{
		en: "The system has the proxy %s, which KiroHook does not use",
		zh: "系统设置了代理 %s，但 KiroHook 没有使用它",
	}
	ProxyUnusedFix = Phrase{
		en: "If Telegram needs it, put proxy = %q in the settings.",
		zh: "如果连接 Telegram 需要它，请在设置文件中写上 proxy = %q。",
	}
	ProxyScript = Phrase{
		en: "The system chooses a proxy with a script (PAC), which KiroHook does not use",
		zh: "系统通过自动配置脚本（PAC）选择代理，但 KiroHook 不会使用它",
	}
	ProxyScriptFix = Phrase{
		en: `If Telegram needs it, put your proxy program's address in the settings, as proxy = "http://127.0.0.1:PORT".`,
		zh: `如果连接 Telegram 需要代理，请把代理软件的地址写进设置文件，如 proxy = "http://127.0.0.1:端口"。`,
	}
)
