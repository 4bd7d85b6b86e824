package words

// dashboardSessions is what the dashboard says of sessions and their work.
var dashboardSessions = []Phrase{
	{en: "Session", zh: "会话"},
	{en: "%d busy", zh: "%d 个在忙"},
	{en: "None yet. Give OpenCode a task.", zh: "还没有会话。给 OpenCode 一个任务吧。"},
	{
		en: "No OpenCode yet: start `opencode`. If it runs already, run `kirohook doctor`.",
		zh: "还没有 OpenCode：请启动 `opencode`。如果已在运行，请执行 `kirohook doctor`。",
	},
	{en: "Press t to give OpenCode its first task.", zh: "按 t 给 OpenCode 发第一个任务。"},
	{en: "tool", zh: "工具"},
	{en: "model", zh: "模型"},
	{en: "used", zh: "用量"},
	{en: "turn", zh: "本轮"},
	{en: "chat", zh: "聊天"},
	{en: "Its next task comes here.", zh: "下一个任务会发到这里。"},
	{en: "Can't read the last reply: %s", zh: "无法读取最近的回复：%s"},
	{en: "Last reply", zh: "最近的回复"},
	{en: "%d tasks held", one: "%d task held", zh: "%d 个任务排队中"},
	{en: "reports muted", zh: "报告已静音"},
}
