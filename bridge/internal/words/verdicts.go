package words

// What came of an answer from the keyboard.
var (
	VerdictWithdrawn = Phrase{
		en: "The answer had no effect: the request was withdrawn, since its turn ended or its OpenCode exited.",
		zh: "回答没有生效：该轮任务已结束或 OpenCode 已退出，请求被撤回了。",
	}
	VerdictVanished = Phrase{en: "OpenCode no longer lists the request, and did not say whether it ran.", zh: "OpenCode 已不再列出这个请求，也没有说明是否执行。"}
	VerdictExpired  = Phrase{en: "The answer had no effect: the request had expired.", zh: "回答没有生效：请求已过期。"}
	VerdictAgain    = Phrase{en: "Not run, since %s. Look at it, and answer again.", zh: "没有执行，因为%s。请看过之后再回答一次。"}
	VerdictNoEffect = Phrase{
		en: "The answer had no effect: OpenCode took it, but is still waiting. Try again, or answer in OpenCode.",
		zh: "回答没有生效：OpenCode 收到了，却仍在等待。请重试，或到 OpenCode 中回答。",
	}
	VerdictStored = Phrase{
		en: "The answer is stored. OpenCode has not confirmed it yet, and gets it as soon as it can.",
		zh: "回答已记下。OpenCode 还没有确认，会尽快交给它。",
	}
	VerdictUnconfirmed = Phrase{en: "%s, which OpenCode has yet to confirm", zh: "%s，正等待 OpenCode 确认"}
	VerdictLate        = Phrase{en: "Already %s. %s.", zh: "此前%s。%s。"}
	VerdictTaken       = Phrase{en: "%s.", zh: "%s。"}
)
