package words

// These phrases are what set-up and doctor say about OpenCode's resolved rules.
var (
	DoctorOthersAsk = Phrase{
		en: "In all other cases, the agents ask before commands and edits, or refuse them",
		zh: "除此之外，各智能体在运行命令和修改文件前都会先询问，或直接拒绝",
	}
	DoctorOtherRuleFix = Phrase{
		en: `The rule is in none of the global config files. Look at OPENCODE_PERMISSION, OPENCODE_CONFIG, ~/.opencode and your plugins, and change it to "ask".`,
		zh: `该规则不在全局配置文件中。请检查 OPENCODE_PERMISSION、OPENCODE_CONFIG、~/.opencode 和各插件，并把它改为 "ask"。`,
	}
	DoctorPluginAgentFix = Phrase{
		en: `A plugin allows it. For an agent of oh-my-opencode, set %s to "ask" in %s.`,
		zh: `这是某个插件允许的。如果它是 oh-my-opencode 的智能体，请在 %[2]s 中把 %[1]s 设为 "ask"。`,
	}
	DoctorLoosened = Phrase{
		en: `The "ask" that set-up added overrides what these agents would refuse: %s`,
		zh: `安装时添加的 "ask" 覆盖了这些智能体原本会拒绝的操作：%s`,
	}
	DoctorAskWouldLoosen = Phrase{
		en: `permission.%s: "ask" is not added, because the agent %s would then ask about what it now refuses`,
		zh: `未添加 permission.%s: "ask"，因为那会让智能体 %s 对现在会拒绝的操作改为询问`,
	}
	DoctorAskWouldLoosenFix = Phrase{
		en: `Set permission.%s to "ask" for each agent that should ask, or add the global rule yourself.`,
		zh: `请为每个需要询问的智能体把 permission.%s 设为 "ask"，或自行添加这条全局规则。`,
	}
	DoctorAskWouldOverride = Phrase{
		en: `permission.%s: "ask" is not added, because it would override a "deny" among your rules for all tools`,
		zh: `未添加 permission.%s: "ask"，因为它会覆盖你为所有工具设置的某条 "deny"`,
	}
	DoctorAskWouldOverrideFix = Phrase{
		en: `Repeat that "deny" under permission.%s, and run this again.`,
		zh: `请在 permission.%s 下重复这条 "deny"，然后再运行一次。`,
	}
	DoctorRunRejects = Phrase{
		en: "`opencode run` rejects whatever asks, and waits for no answer. In a script, use `kirohook send TASK`,",
		zh: "`opencode run` 会直接拒绝所有需要询问的操作，不会等待回答。在脚本中请改用 `kirohook send 任务`，",
	}
	DoctorRunRejectsFix = Phrase{
		en: "or, in a recent OpenCode, `opencode run --auto`, which approves all that OpenCode does not deny.",
		zh: "或在较新的 OpenCode 中使用 `opencode run --auto`，它会批准所有未被 OpenCode 禁止的操作。",
	}
)

// These phrases say that OpenCode could not be asked for its rules, and why.
var (
	DoctorPredicted = Phrase{
		en: "Only the config files were read, and a plugin may change their rules: %s",
		zh: "只读取了配置文件，而插件可能会改动其中的规则：%s",
	}
	DoctorPredictedAsks = Phrase{
		en: "By its config files OpenCode asks before commands and edits, but it did not confirm that: %s",
		zh: "从配置文件看，OpenCode 在运行命令和修改文件前会先询问，但未能向它确认：%s",
	}
	DoctorPredictedFix = Phrase{
		en: "Check that `opencode` starts, then run `kirohook setup opencode` again.",
		zh: "请确认 `opencode` 能够启动，然后再次运行 `kirohook setup opencode`。",
	}
	DoctorListFailed  = Phrase{en: "`%s` failed", zh: "`%s` 运行失败"}
	DoctorListSlow    = Phrase{en: "`%s` took over a minute", zh: "`%s` 运行超过了一分钟"}
	DoctorListUnread  = Phrase{en: "`%s` printed no list of agents", zh: "`%s` 没有输出智能体列表"}
	DoctorListPartial = Phrase{en: "OpenCode left out an agent of its config", zh: "OpenCode 漏掉了配置中的某个智能体"}
)
