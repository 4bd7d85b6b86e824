package words

import "strings"

// What decided a request.
var (
	PolicyOff       = Phrase{en: "no rule covers it, and auto is off", zh: "没有规则涵盖它，且 auto 已关闭"}
	PolicyOnlyReads = Phrase{en: "it only reads", zh: "只读取内容"}
	PolicyRoutine   = Phrase{en: "routine work in the project", zh: "项目内的常规操作"}
	PolicyNeedsWork = Phrase{en: "it does more than read", zh: "不只是读取"}
	PolicyAllowedBy = Phrase{en: "your rule allows %s", zh: "你的规则允许 %s"}
	PolicyAskedBy   = Phrase{en: "your rule asks about %s", zh: "你的规则要求确认 %s"}
	PolicyDeniedBy  = Phrase{en: "your rule denies %s", zh: "你的规则禁止 %s"}
)

// Why no level allows a request.
var (
	PolicyHigh          = Phrase{en: "high risk: %s", zh: "高风险：%s"}
	PolicyPersonOnly    = Phrase{en: "only a person can answer it", zh: "只能由人来回答"}
	PolicyUncertain     = Phrase{en: "OpenCode did not tell where it would act", zh: "OpenCode 未说明它会在哪里执行"}
	PolicyUnseen        = Phrase{en: "it cannot be shown whole", zh: "无法完整显示"}
	PolicyTypes         = Phrase{en: "it types into a terminal", zh: "会向终端输入内容"}
	PolicyUnknown       = Phrase{en: "%s is not known", zh: "不认识 %s"}
	PolicySyntax        = Phrase{en: "unusual shell syntax", zh: "含有少见的 shell 语法"}
	PolicyTooLarge      = Phrase{en: "too long or complex to check", zh: "过长或过于复杂，无法检查"}
	PolicyUnresolved    = Phrase{en: "a path or command is known only when it runs", zh: "有路径或命令要到运行时才能确定"}
	PolicySetsVariable  = Phrase{en: "it sets %s", zh: "会设置 %s"}
	PolicyUsesVariable  = Phrase{en: "$%s could hold anything", zh: "无法确定 $%s 的内容"}
	PolicyOutside       = Phrase{en: "%s is outside the project", zh: "%s 在项目之外"}
	PolicyUnknownFolder = Phrase{en: "it reaches outside the project", zh: "会访问项目之外"}
	PolicyGoverns       = Phrase{en: "%s governs the agent, git or CI", zh: "%s 控制着智能体、git 或 CI"}
	PolicyKiroHook      = Phrase{en: "it touches KiroHook or the agent's permissions", zh: "涉及 KiroHook 或智能体的权限"}
	PolicyPrivate       = Phrase{en: "%s may hold credentials", zh: "%s 可能含有凭据"}
	PolicyNotOneFile    = Phrase{en: "%s is not one ordinary file", zh: "%s 不是单个普通文件"}
	PolicyRemovesMany   = Phrase{en: "it removes files by a pattern", zh: "会按通配符删除文件"}
	PolicyNetwork       = Phrase{en: "it uses the network", zh: "会访问网络"}
	PolicyUnreadable    = Phrase{en: "%s cannot be read", zh: "无法读取 %s"}
	PolicyInScript      = Phrase{en: "script %s: %s", zh: "脚本 %s：%s"}
	PolicyStale         = Phrase{en: "it may change %s before using it", zh: "可能先改动 %s 再使用它"}
)

// What a request would do.
var (
	EffectRuns    = Phrase{en: "runs %s", zh: "运行 %s"}
	EffectScript  = Phrase{en: "runs the script %s", zh: "运行脚本 %s"}
	EffectReads   = Phrase{en: "reads %s", zh: "读取 %s"}
	EffectWrites  = Phrase{en: "writes %s", zh: "写入 %s"}
	EffectRemoves = Phrase{en: "removes %s", zh: "删除 %s"}
	EffectWorks   = Phrase{en: "may change files in %s", zh: "可能更改 %s 中的文件"}
	EffectFetches = Phrase{en: "reads from loopback or the project's remote", zh: "从本机地址或项目的远程仓库读取"}
)

// WithoutReason takes the risk's reason off the end of PolicyHigh, in either
// language, for a view that gives that reason elsewhere. Other text stays as it is.
func WithoutReason(why, reason string) string {
	return strings.TrimSuffix(strings.TrimSuffix(why, ": "+reason), "："+reason)
}
