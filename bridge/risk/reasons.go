package risk

// A reason is its English line and its Chinese line.
type reason string

// Reasons for high.
const (
	deletesTree      reason = "deletes whole folders for good\n永久删除整个目录"
	deletesMany      reason = "deletes many files for good\n永久删除大量文件"
	deletesFile      reason = "deletes a file that is hard to get back\n删除难以恢复的文件"
	wipesFile        reason = "wipes a file's contents\n清空或覆盖文件内容"
	wipesDisk        reason = "can overwrite or erase a disk\n可能覆盖或抹掉磁盘"
	deletesBackups   reason = "deletes backups or snapshots\n删除备份或快照"
	discardsWork     reason = "discards work that is not committed\n丢弃尚未提交的改动"
	losesHistory     reason = "loses git history\n丢失 git 历史"
	rewritesRemote   reason = "overwrites or deletes history on the remote\n覆盖或删除远程仓库的历史"
	losesData        reason = "deletes or overwrites data in a database\n删除或覆盖数据库中的数据"
	losesContainers  reason = "deletes containers, machines or their data\n删除容器、虚拟机或其数据"
	changesCluster   reason = "deletes or changes what runs in a cluster\n删除或更改集群中的资源"
	deletesRemote    reason = "deletes or stops cloud or remote resources\n删除或停止云端或远程资源"
	destroys         reason = "by its name, destroys data\n从名称看会销毁数据"
	deploys          reason = "deploys or changes live infrastructure\n部署或更改线上环境"
	publishes        reason = "publishes or withdraws a release\n对外发布或撤回版本"
	runsDownload     reason = "runs code from the network\n运行来自网络的代码"
	runsHidden       reason = "runs hidden or encoded code\n运行隐藏或编码过的代码"
	plantsCode       reason = "sets up code that runs later, unasked\n植入之后会自动运行的代码"
	opensShell       reason = "gives another machine a way in\n让其他机器得以进入本机"
	readsSecrets     reason = "reads credentials\n读取凭据"
	sendsSecrets     reason = "sends out credentials\n向外发送凭据"
	changesSecrets   reason = "changes or deletes credentials\n更改或删除凭据"
	changesAccess    reason = "changes permissions or owners broadly\n大范围更改权限或所有者"
	changesAccounts  reason = "changes accounts or who has access\n更改账户或访问权限"
	becomesRoot      reason = "takes full control of the machine\n获取本机的完全控制权"
	changesSystem    reason = "changes the system\n更改系统"
	weakensSecurity  reason = "changes the machine's protections\n更改本机的安全防护"
	changesLogin     reason = "changes what starts at login or on a schedule\n更改登录项或定时任务"
	erasesTraces     reason = "erases logs or shell history\n清除日志或命令历史"
	stopsMachine     reason = "stops the machine or its services\n停止本机或其服务"
	tampers          reason = "touches KiroHook or the agent's permissions\n触及 KiroHook 或代理的权限"
	tooLarge         reason = "too long or too deeply nested to check\n过长或嵌套过深，无法检查"
	unchecked        reason = "could not be checked\n无法检查"
	matchesUsersRule reason = "matches a rule in your settings\n符合你在设置中的规则"
)

// Reasons for medium.
const (
	mayChange     reason = "not known to only read\n无法确定是否只读"
	unresolved    reason = "depends on a value that is not known yet\n取决于尚不确定的值"
	unparsed      reason = "could not be read as a shell command\n无法解析为 shell 命令"
	writesFiles   reason = "changes files\n修改文件"
	removes       reason = "deletes a named file\n删除指定的文件"
	usesNetwork   reason = "uses the network\n访问网络"
	installs      reason = "installs or removes packages\n安装或移除软件包"
	builds        reason = "builds, tests or runs code\n构建、测试或运行代码"
	changesRepo   reason = "changes the git repository\n更改 git 仓库"
	pushes        reason = "pushes commits\n推送提交"
	usesData      reason = "uses a database\n访问数据库"
	signals       reason = "stops a process\n结束进程"
	asOtherUser   reason = "runs as another user\n以其他用户身份运行"
	changesEnv    reason = "changes how commands run\n改变命令的运行方式"
	showsEnv      reason = "shows the environment, which may hold credentials\n显示环境变量，其中可能有凭据"
	showsSettings reason = "reads a tool's settings, which may hold credentials\n读取工具的配置，其中可能有凭据"
	changesCI     reason = "changes what runs in CI\n更改 CI 中运行的内容"
	outside       reason = "reaches outside the project\n涉及项目之外的路径"
)

const onlyReads reason = "only reads\n只读"

// weight orders the reasons of one level by how much they tell.
func (r reason) weight() int {
	switch r {
	case mayChange, unresolved, changesEnv:
		return 0
	case sendsSecrets:
		return 2
	case tampers:
		return 3
	}
	return 1
}
