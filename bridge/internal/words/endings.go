package words

// What is said about how work ended, and about work that goes on.
var (
	EndedCutOff = Phrase{
		en: "▲ The reply was cut off at the model's length limit. Tell it to go on.",
		zh: "▲ 输出达到模型的长度上限，被截断了。可以让它继续。",
	}
	EndedFiltered = Phrase{en: "▲ The provider's content filter cut the reply off.", zh: "▲ 输出被模型服务商的内容过滤中断了。"}
	EndedSilent   = Phrase{
		en: "▲ The model stopped with an empty reply, so the task may not be done.",
		zh: "▲ 模型没有输出任何内容就停下了，任务可能没有完成。",
	}
	EndedEmpty = Phrase{
		en: "▲ The model's last reply was empty, so the task may not be done. The text above is from earlier.",
		zh: "▲ 模型最后一条消息是空的，任务可能没有完成。上面是它之前说的话。",
	}
	EndedAsking = Phrase{
		en: "❔ It ends with a question for you. Reply to this message to answer.",
		zh: "❔ 它在等你回答问题。引用回复这条消息即可。",
	}
	OpenToDos = Phrase{en: "▲ %d to-dos are still open.", one: "▲ %d to-do is still open.", zh: "▲ 还有 %d 项待办没有完成。"}

	AwaitsSubagents = Phrase{en: "waiting for %d subagents", one: "waiting for %d subagent", zh: "等待 %d 个子智能体"}
	StillWorking    = Phrase{
		en:  "⏳ %d subagents are still working. The report follows.",
		one: "⏳ %d subagent is still working. The report follows.",
		zh:  "⏳ 还有 %d 个子智能体在工作，结束后会发报告。",
	}

	Replaced = Phrase{
		en: "🆕 The session was deleted in OpenCode, so this went to a new one in %s. It knows nothing of the earlier conversation.",
		zh: "🆕 原来的会话已在 OpenCode 中删除，这个任务发到了 %s 的新会话。新会话里没有之前的对话。",
	}

	LimitWaits = Phrase{
		en: "⏸ The model's provider is holding the work up: %s\n\nOpenCode tries again in %s. To go on sooner, stop it and choose another model with /kiro_model.",
		zh: "⏸ 模型服务商暂时不可用，工作停住了：%s\n\nOpenCode 会在 %s 后重试。不想等的话，可以先停止，再用 /kiro_model 换一个模型。",
	}
	LimitRetries = Phrase{
		en: "⏸ The model's provider is holding the work up: %s\n\nOpenCode keeps trying. To go on sooner, stop it and choose another model with /kiro_model.",
		zh: "⏸ 模型服务商暂时不可用，工作停住了：%s\n\nOpenCode 还在不断重试。不想等的话，可以先停止，再用 /kiro_model 换一个模型。",
	}
)
