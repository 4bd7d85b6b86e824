package words

// Why a risk is high.
var (
	RiskDeletesTree      = Phrase{en: "deletes whole folders for good", zh: "永久删除整个目录"}
	RiskDeletesMany      = Phrase{en: "deletes many files for good", zh: "永久删除大量文件"}
	RiskDeletesFile      = Phrase{en: "deletes a file that is hard to get back", zh: "删除难以恢复的文件"}
	RiskWipesFile        = Phrase{en: "wipes a file's contents", zh: "清空或覆盖文件内容"}
	RiskWipesDisk        = Phrase{en: "can overwrite or erase a disk", zh: "可能覆盖或抹掉磁盘"}
	RiskDeletesBackups   = Phrase{en: "deletes backups or snapshots", zh: "删除备份或快照"}
	RiskDiscardsWork     = Phrase{en: "discards work that is not committed", zh: "丢弃尚未提交的改动"}
	RiskLosesHistory     = Phrase{en: "loses git history", zh: "丢失 git 历史"}
	RiskRewritesRemote   = Phrase{en: "overwrites or deletes history on the remote", zh: "覆盖或删除远程仓库的历史"}
	RiskChangesRemote    = Phrase{en: "merges into a shared repository, or changes its settings", zh: "合并到共享仓库，或更改其设置"}
	RiskLosesData        = Phrase{en: "deletes or overwrites data in a database", zh: "删除或覆盖数据库中的数据"}
	RiskLosesContainers  = Phrase{en: "deletes containers, machines or their data", zh: "删除容器、虚拟机或其数据"}
	RiskChangesCluster   = Phrase{en: "deletes or changes what runs in a cluster", zh: "删除或更改集群中的资源"}
	RiskDeletesRemote    = Phrase{en: "deletes or stops cloud or remote resources", zh: "删除或停止云端或远程资源"}
	RiskDestroys         = Phrase{en: "by its name, destroys data", zh: "从名称看会销毁数据"}
	RiskDeploys          = Phrase{en: "deploys or changes live infrastructure", zh: "部署或更改线上环境"}
	RiskPublishes        = Phrase{en: "publishes or withdraws a release", zh: "对外发布或撤回版本"}
	RiskRunsDownload     = Phrase{en: "runs code from the network", zh: "运行来自网络的代码"}
	RiskRunsHidden       = Phrase{en: "runs hidden or encoded code", zh: "运行隐藏或编码过的代码"}
	RiskPlantsCode       = Phrase{en: "sets up code that runs later, unasked", zh: "植入之后会自动运行的代码"}
	RiskOpensShell       = Phrase{en: "gives another machine a way in", zh: "让其他机器得以进入本机"}
	RiskReadsSecrets     = Phrase{en: "reads credentials", zh: "读取凭据"}
	RiskSendsSecrets     = Phrase{en: "sends out credentials", zh: "向外发送凭据"}
	RiskChangesSecrets   = Phrase{en: "changes or deletes credentials", zh: "更改或删除凭据"}
	RiskChangesAccess    = Phrase{en: "changes permissions or owners broadly", zh: "大范围更改权限或所有者"}
	RiskChangesAccounts  = Phrase{en: "changes accounts or who has access", zh: "更改账户或访问权限"}
	RiskBecomesRoot      = Phrase{en: "takes full control of the machine", zh: "获取本机的完全控制权"}
	RiskChangesSystem    = Phrase{en: "changes the system", zh: "更改系统"}
	RiskWeakensSecurity  = Phrase{en: "changes the machine's protections", zh: "更改本机的安全防护"}
	RiskChangesLogin     = Phrase{en: "changes what starts at login or on a schedule", zh: "更改登录项或定时任务"}
	RiskErasesTraces     = Phrase{en: "erases logs or shell history", zh: "清除日志或命令历史"}
	RiskStopsMachine     = Phrase{en: "stops the machine or its services", zh: "停止本机或其服务"}
	RiskTampers          = Phrase{en: "touches KiroHook or the agent's permissions", zh: "触及 KiroHook 或代理的权限"}
	RiskTooLarge         = Phrase{en: "too long or too deeply nested to check", zh: "过长或嵌套过深，无法检查"}
	RiskUnchecked        = Phrase{en: "could not be checked", zh: "无法检查"}
	RiskMatchesUsersRule = Phrase{en: "matches a rule in your settings", zh: "符合你在设置中的规则"}
	RiskOwnFiles         = Phrase{en: "touches KiroHook's own files", zh: "涉及 KiroHook 自己的文件"}
)

// Why a risk is medium, or low.
var (
	RiskMayChange     = Phrase{en: "not known to only read", zh: "无法确定是否只读"}
	RiskUnresolved    = Phrase{en: "depends on a value that is not known yet", zh: "取决于尚不确定的值"}
	RiskUnparsed      = Phrase{en: "could not be read as a shell command", zh: "无法解析为 shell 命令"}
	RiskWritesFiles   = Phrase{en: "changes files", zh: "修改文件"}
	RiskRemoves       = Phrase{en: "deletes a named file", zh: "删除指定的文件"}
	RiskUsesNetwork   = Phrase{en: "uses the network", zh: "访问网络"}
	RiskInstalls      = Phrase{en: "installs or removes packages", zh: "安装或移除软件包"}
	RiskBuilds        = Phrase{en: "builds, tests or runs code", zh: "构建、测试或运行代码"}
	RiskChangesRepo   = Phrase{en: "changes the git repository", zh: "更改 git 仓库"}
	RiskPushes        = Phrase{en: "pushes commits", zh: "推送提交"}
	RiskUsesData      = Phrase{en: "uses a database", zh: "访问数据库"}
	RiskSignals       = Phrase{en: "stops a process", zh: "结束进程"}
	RiskAsOtherUser   = Phrase{en: "runs as another user", zh: "以其他用户身份运行"}
	RiskChangesEnv    = Phrase{en: "changes how commands run", zh: "改变命令的运行方式"}
	RiskShowsEnv      = Phrase{en: "shows the environment, which may hold credentials", zh: "显示环境变量，其中可能有凭据"}
	RiskShowsSettings = Phrase{en: "reads a tool's settings, which may hold credentials", zh: "读取工具的配置，其中可能有凭据"}
	RiskChangesCI     = Phrase{en: "changes what runs in CI", zh: "更改 CI 中运行的内容"}
	RiskOutside       = Phrase{en: "reaches outside the project", zh: "涉及项目之外的路径"}
	RiskOnlyReads     = Phrase{en: "only reads", zh: "只读"}
)
