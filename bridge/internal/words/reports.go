package words

// What reports, diffs and an agent's notices say.
var (
	DiffHeading   = Phrase{en: "🧾 This session's changes", zh: "🧾 本会话的改动"}
	ErrorType     = Phrase{en: "Type: %s", zh: "类型: %s"}
	ErrorUnknown  = Phrase{en: "unknown", zh: "未知"}
	ReplyReported = Phrase{
		en: "Reported by the agent: not an answer that KiroHook received.",
		zh: "由智能体转述，并非 KiroHook 收到的回答。",
	}
	ReportDigest = Phrase{
		en:  "📋 %d reports that could not be sent in time",
		one: "📋 %d report that could not be sent in time",
		zh:  "📋 %d 份未能及时发出的报告",
	}
	ReportHint      = Phrase{en: "Send the goal for the next phase", zh: "请输入下一阶段的目标"}
	ReportMoreFiles = Phrase{en: "… and %d more (/kiro_diff)", zh: "…另有 %d 个文件（/kiro_diff）"}
	ReportTooLong   = Phrase{en: "… (Too long for the chat: all of it is in the file below.)", zh: "…（内容过长，全文见下方文件）"}
)
