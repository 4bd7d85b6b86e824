package words

// What the chat is told about pairing. The argument is the name of whoever sent the code.
var (
	Paired = Phrase{
		en: "✅ This chat is paired with KiroHook, and %s may answer its cards. A test card comes next.",
		zh: "✅ 已与 KiroHook 配对，%s 可以在这里回答卡片。接下来会收到一张测试卡片。",
	}
	PairedAtGateway = Phrase{
		en: "✅ This chat is paired with KiroHook, for %s. One step is left: paste the ticket from the terminal into <code>kirohook setup</code> where OpenCode runs.",
		zh: "✅ %s，已与 KiroHook 配对。还差一步：把终端里显示的凭条粘贴到 OpenCode 那一侧的 <code>kirohook setup</code> 中。",
	}
	AlreadyPaired = Phrase{
		en: "ℹ️ This chat is already paired. To pair another chat or person, run <code>kirohook setup chat</code> for a new code.",
		zh: "ℹ️ 这个聊天已经配对好了。如需更换聊天或添加用户，请运行 <code>kirohook setup chat</code> 获取新的配对码。",
	}
	WrongPairCode = Phrase{
		en: "⚠️ That is not the code that <code>kirohook setup</code> shows.",
		zh: "⚠️ 配对码不对，请核对 <code>kirohook setup</code> 显示的配对码。",
	}
)

// What the card says with which set-up tests a chat, and what it becomes.
var (
	SetupTestCard = Phrase{
		en: "A test from kirohook setup. Press a button: nothing will run.",
		zh: "这是 kirohook setup 发出的测试。请按任一按钮，不会执行任何命令。",
	}
	TestHeading = Phrase{en: "🧪 <b>Test card</b>", zh: "🧪 <b>测试卡片</b>"}
	TestExample = Phrase{en: "A real request starts like this:", zh: "真正的请求会这样开头："}
	TestPassed  = Phrase{
		en: "✅ The test passed: your answer reached KiroHook, and nothing was run.",
		zh: "✅ 测试通过：KiroHook 已收到你的回答，没有执行任何命令。",
	}
	TestUntried = Phrase{
		en: "⚪ The test card got no answer from this chat. <code>kirohook setup chat</code> sends another.",
		zh: "⚪ 测试卡片没有在这个聊天里得到回答。运行 <code>kirohook setup chat</code> 可以再发一张。",
	}
)
