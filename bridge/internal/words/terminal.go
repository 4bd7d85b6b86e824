package words

// What `kirohook check` prints below its verdict.
var (
	TerminalRisk   = Phrase{en: "Risk: %s", zh: "风险：%s"}
	TerminalRiskIs = Phrase{en: "Risk: %s (%s)", zh: "风险：%s（%s）"}
	TerminalWould  = Phrase{en: "What it would do:", zh: "将会："}
	TerminalUnread = Phrase{
		en: "the settings can't be read, and a rule in them might forbid it",
		zh: "设置文件读取失败，其中可能有规则禁止此操作",
	}
)

// What `kirohook auto` prints.
var (
	TerminalEverywhere = Phrase{en: "in all projects", zh: "所有项目"}
	TerminalElsewhere  = Phrase{en: "in all other projects", zh: "其他所有项目"}
	TerminalInProject  = Phrase{en: "in %s", zh: "项目 %s"}
	TerminalUntil      = Phrase{en: "until %s (%s left)", zh: "到 %s 为止（还剩 %s）"}
	TerminalOff        = Phrase{en: "only what your own rules allow goes ahead", zh: "只放行你自己的规则允许的操作"}
	TerminalRead       = Phrase{en: "what only looks at things goes ahead", zh: "只读操作自动放行"}
	TerminalWork       = Phrase{en: "edits, builds, tests and local git go ahead", zh: "项目内的编辑、构建、测试和本地 git 操作自动放行"}
)

// What `kirohook rules` and `kirohook approve --always` print.
var (
	TerminalInSession    = Phrase{en: "until its session ends", zh: "到所在会话结束为止"}
	TerminalNoEnd        = Phrase{en: "no end", zh: "长期有效"}
	TerminalOnlyIn       = Phrase{en: "only when run in %s", zh: "仅限在 %s 中执行"}
	TerminalFromSettings = Phrase{en: "line %d of the settings", zh: "设置文件第 %d 行"}
	TerminalFromCard     = Phrase{en: "made with Always", zh: "通过「始终允许」添加"}
	TerminalFromOpenCode = Phrase{en: "OpenCode's own grant", zh: "OpenCode 自己保存的授权"}
	TerminalUses         = Phrase{en: "%d uses", one: "%d use", zh: "已用 %d 次"}
	TerminalTells        = Phrase{en: "says “%s”", zh: "告知“%s”"}
	TerminalRemoved      = Phrase{en: "Removed: %s %s", zh: "已移除：%s %s"}
	TerminalNoRules      = Phrase{
		en: "There are no rules. Answer a request with Always, or add a [[rule]] to %s.",
		zh: "还没有规则。可以对某个请求选择「始终允许」，或在 %s 中添加 [[rule]]。",
	}
	TerminalRuleMade = Phrase{
		en: "That is now a rule for this project. `kirohook rules` lists it, and `kirohook rules remove ID` takes it back.",
		zh: "已为此项目添加规则。用 `kirohook rules` 查看，用 `kirohook rules remove ID` 撤销。",
	}
)
