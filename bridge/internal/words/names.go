package words

// names are the values that the bridge sends in English, for Named.
var names = []Phrase{
	{en: "working", zh: "工作中"},
	{en: "waiting", zh: "等待中"},
	{en: "retrying", zh: "重试中"},
	{en: "idle", zh: "空闲"},
	{en: "failed", zh: "失败"},
	{en: "gone", zh: "已结束"},

	{en: "queued", zh: "排队中"},
	{en: "delivered", zh: "已送达"},
	{en: "dropped", zh: "已放弃"},

	{en: "approved", zh: "已批准"},
	{en: "rejected", zh: "已拒绝"},
	{en: "answered", zh: "已回答"},
	{en: "withdrawn", zh: "已撤回"},
	{en: "vanished", zh: "已消失"},
	{en: "expired", zh: "已过期"},

	{en: "once", zh: "执行一次"},
	{en: "always", zh: "始终允许"},
	{en: "reject", zh: "拒绝"},

	{en: "chat", zh: "聊天"},
	{en: "dashboard", zh: "仪表盘"},
	{en: "cli", zh: "命令行"},
	{en: "opencode", zh: "OpenCode"},
	{en: "rule", zh: "规则"},
	{en: "skip", zh: "超时跳过"},

	{en: "allow", zh: "允许"},
	{en: "ask", zh: "询问"},
	{en: "deny", zh: "拒绝"},

	{en: "up", zh: "正常"},
	{en: "limited", zh: "受限"},
	{en: "down", zh: "故障"},

	{en: "high", zh: "高"},
	{en: "medium", zh: "中"},
	{en: "low", zh: "低"},

	{en: "card", zh: "卡片"},
	{en: "outcome", zh: "结果"},
	{en: "report", zh: "报告"},
	{en: "error", zh: "错误"},
	{en: "reply", zh: "回复"},
	{en: "progress", zh: "进度"},
	{en: "message", zh: "消息"},
	{en: "press", zh: "按键"},
	{en: "notice", zh: "通知"},

	{en: "bridge", zh: "桥接服务"},
	{en: "settings", zh: "设置"},
	{en: "reload", zh: "设置重载"},
	{en: "notices", zh: "通知接口"},
	{en: "gated tools", zh: "受管控的工具"},

	RiskDeletesTree, RiskDeletesMany, RiskDeletesFile, RiskWipesFile, RiskWipesDisk, RiskDeletesBackups,
	RiskDiscardsWork, RiskLosesHistory, RiskRewritesRemote, RiskChangesRemote, RiskLosesData, RiskLosesContainers,
	RiskChangesCluster, RiskDeletesRemote, RiskDestroys, RiskDeploys, RiskPublishes, RiskRunsDownload,
	RiskRunsHidden, RiskPlantsCode, RiskOpensShell, RiskReadsSecrets, RiskSendsSecrets, RiskChangesSecrets,
	RiskChangesAccess, RiskChangesAccounts, RiskBecomesRoot, RiskChangesSystem, RiskWeakensSecurity, RiskChangesLogin,
	RiskErasesTraces, RiskStopsMachine, RiskTampers, RiskTooLarge, RiskUnchecked, RiskMatchesUsersRule,
	RiskOwnFiles, RiskMayChange, RiskUnresolved, RiskUnparsed, RiskWritesFiles, RiskRemoves,
	RiskUsesNetwork, RiskInstalls, RiskBuilds, RiskChangesRepo, RiskPushes, RiskUsesData,
	RiskSignals, RiskAsOtherUser, RiskChangesEnv, RiskShowsEnv, RiskShowsSettings, RiskChangesCI,
	RiskOutside, RiskOnlyReads,
}
