package words

// Why a request asks although a level or a rule covers it.
var (
	HoldsToken = Phrase{en: "it holds one of KiroHook's tokens", zh: "含有 KiroHook 的令牌"}
	NotSaved   = Phrase{en: "a file that it would lose cannot be saved: %s", zh: "无法备份将被删除或覆盖的文件：%s"}
)

// What /kiro auto says.
var (
	LevelOff  = Phrase{en: "only your own rules answer for you", zh: "只按你自己的规则处理"}
	LevelRead = Phrase{en: "what only reads goes ahead", zh: "只读操作自动放行"}
	LevelWork = Phrase{
		en: "reading, and edits, builds, tests and local git in the project, go ahead",
		zh: "只读操作，以及项目内的编辑、构建、测试和本地 git 操作自动放行",
	}
	LevelLine    = Phrase{en: "Auto: <b>%s</b>%s", zh: "自动放行: <b>%s</b>%s"}
	LevelMeans   = Phrase{en: "%s: %s.", zh: "%s：%s。"}
	LevelProject = Phrase{en: "In %s: <b>%s</b>%s", zh: "%s 项目: <b>%s</b>%s"}
	LevelLeft    = Phrase{en: " (%s left)", zh: "（还剩 %s）"}
	LevelHours   = Phrase{en: "%s for %d h", zh: "%s %d 小时"}
	LevelUsage   = Phrase{
		en: "⚠️ Name a level, and a time if you like: <code>/kiro auto work 2h</code>. The levels are off, read and work.",
		zh: "⚠️ 请指定级别，也可以加上时长，例如 <code>/kiro auto work 2h</code>。级别有 off、read 和 work。",
	}
	LevelNoSettings = Phrase{
		en: "⚠️ The settings cannot be read, so nothing goes ahead by rule. Run kirohook doctor.",
		zh: "⚠️ 无法读取设置，因此不会自动放行任何操作。请运行 kirohook doctor。",
	}
	AutoButton = Phrase{en: "Auto", zh: "自动放行"}
)

// What /kiro rules says.
var (
	RulesHeading = Phrase{en: "<b>Your rules</b>", zh: "<b>你的规则</b>"}
	RulesButton  = Phrase{en: "Rules", zh: "规则"}
	NoRules      = Phrase{
		en: "ℹ️ You have no rules. Press Always on a card to make one.",
		zh: "ℹ️ 还没有规则。在卡片上按「始终允许」即可添加。",
	}
	RuleLine       = Phrase{en: "%s <code>%s</code>\n    %s · <code>%s</code>", zh: "%s <code>%s</code>\n    %s · <code>%s</code>"}
	RuleAllows     = Phrase{en: "✓ allow", zh: "✓ 允许"}
	RuleAsks       = Phrase{en: "? ask", zh: "? 询问"}
	RuleDenies     = Phrase{en: "✕ deny", zh: "✕ 禁止"}
	RuleEverywhere = Phrase{en: "all projects", zh: "所有项目"}
	RuleInSession  = Phrase{en: "the session %s", zh: "会话 %s"}
	RuleUses       = Phrase{en: "used %d times", one: "used %d time", zh: "用过 %d 次"}
	RuleOfSettings = Phrase{en: "line %d of the settings", zh: "设置文件第 %d 行"}
	RuleOfOpenCode = Phrase{en: "saved by OpenCode", zh: "由 OpenCode 保存"}
	RuleRemove     = Phrase{en: "Remove: %s", zh: "撤销：%s"}
	RuleRemoved    = Phrase{en: "✓ Removed the rule <code>%s</code>", zh: "✓ 已撤销规则 <code>%s</code>"}
	RuleIsGone     = Phrase{en: "ℹ️ There is no such rule. /kiro_rules lists them.", zh: "ℹ️ 没有这条规则。/kiro_rules 可查看全部规则。"}
	RuleStays      = Phrase{
		en: "ℹ️ That rule is on line %d of the settings file: remove it there.",
		zh: "ℹ️ 这条规则写在设置文件第 %d 行，请在那里删除。",
	}
	GrantsUnknown = Phrase{en: "⚠️ OpenCode did not list the grants that it saved: %s", zh: "⚠️ 未能读取 OpenCode 保存的授权：%s"}
)

// What a report says of the requests that were answered for the person.
var (
	RanByRule     = Phrase{en: "%d steps ran by rule", one: "%d step ran by rule", zh: "%d 步按规则自动执行"}
	DeniedByRule  = Phrase{en: "%d denied by rule", zh: "%d 步被规则禁止"}
	SkippedList   = Phrase{en: "⏭ Skipped, since nobody answered:", zh: "⏭ 无人回答，已跳过："}
	TakeUpButton  = Phrase{en: "Take up: %s", zh: "补做：%s"}
	TakenUpBefore = Phrase{en: "ℹ️ The agent was already asked to take that up.", zh: "ℹ️ 已经让智能体补做这一步了。"}
)
