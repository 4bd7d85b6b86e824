package words

// What a card becomes once its request is settled. A heading is followed by the command.
var (
	YouApproved         = Phrase{en: "✅ You approved: ", zh: "✅ 你已批准执行："}
	YouRejected         = Phrase{en: "🚫 You rejected: ", zh: "🚫 你已拒绝执行："}
	Continuing          = Phrase{en: "Continuing...", zh: "继续执行中..."}
	PassedOn            = Phrase{en: "Passed on: %s", zh: "已转告: %s"}
	OutcomeApproved     = Phrase{en: "✅ Approved: ", zh: "✅ 已批准执行："}
	OutcomeAlways       = Phrase{en: "Requests like it will not ask again.", zh: "同类请求今后不再询问。"}
	OutcomeForSession   = Phrase{en: "Allowed from now on in this session:", zh: "本会话今后自动放行："}
	OutcomeForProject   = Phrase{en: "Allowed from now on in this project:", zh: "本项目今后自动放行："}
	OutcomeSkipped      = Phrase{en: "⏭ Skipped: ", zh: "⏭ 已跳过："}
	OutcomeSkippedWhy   = Phrase{en: "Nobody answered, so it did not run. The agent goes on without it.", zh: "无人回答，未执行。智能体会先做其他事。"}
	OutcomeRejected     = Phrase{en: "🚫 Rejected: ", zh: "🚫 已拒绝执行："}
	OutcomeDismissed    = Phrase{en: "🚫 Dismissed: ", zh: "🚫 已忽略问题："}
	OutcomeAnswered     = Phrase{en: "✅ Answered: ", zh: "✅ 已回答："}
	OutcomeWithdrawn    = Phrase{en: "⚪ Withdrawn: ", zh: "⚪ 请求已撤回："}
	OutcomeWithdrawnWhy = Phrase{en: "Its turn ended, or its OpenCode exited.", zh: "该轮任务已结束，或 OpenCode 已退出。"}
	OutcomeVanished     = Phrase{en: "⚪ No longer open: ", zh: "⚪ 请求已结束："}
	OutcomeVanishedWhy  = Phrase{
		en: "OpenCode no longer lists it, and did not say whether it ran.",
		zh: "OpenCode 已不再列出它，也没有说明是否执行。",
	}
	OutcomeExpired    = Phrase{en: "⚪ Expired: ", zh: "⚪ 请求已过期："}
	OutcomeExpiredWhy = Phrase{en: "Nobody answered, so it is not approved.", zh: "无人回答，未批准。"}
	OutcomeNoEffect   = Phrase{en: "The answer had no effect.", zh: "回答没有生效。"}
)

// Where an answer was given, and by whom.
var (
	AnsweredWhere = Phrase{en: "Answered %s", zh: "回答来自: %s"}
	AnsweredBy    = Phrase{en: " by %s", zh: "，%s"}
	AnsweredWith  = Phrase{en: ", along with %s", zh: "，随同 %s"}
	InChat        = Phrase{en: "in the chat", zh: "聊天"}
	InDashboard   = Phrase{en: "in the dashboard", zh: "仪表盘"}
	InCLI         = Phrase{en: "on the command line", zh: "命令行"}
	ByRule        = Phrase{en: "by the rule %s", zh: "规则 %s"}
	BySkip        = Phrase{en: "by skip_after", zh: "超时跳过"}
	InOpenCode    = Phrase{en: "in OpenCode", zh: "OpenCode"}
)

// What is said to someone whose answer came too late.
var (
	LateAnswer  = Phrase{en: "%s: %s", zh: "%s：%s"}
	LateHeading = Phrase{
		en: "ℹ️ That request was already settled, so this answer changed nothing.",
		zh: "ℹ️ 这个请求已经处理过，本次回答没有生效。",
	}
	LateApproved    = Phrase{en: "Approved", zh: "已批准"}
	LateRejected    = Phrase{en: "Rejected", zh: "已拒绝"}
	LateAnswered    = Phrase{en: "Answered", zh: "已回答"}
	LateUnconfirmed = Phrase{en: " (OpenCode has yet to confirm)", zh: "（等待 OpenCode 确认）"}
)
