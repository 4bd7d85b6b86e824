package words

// Why there is no checkpoint, or why a path is not saved.
var (
	CheckpointNoGit      = Phrase{en: "git is not installed, or is not on the bridge's PATH", zh: "没有安装 git，或它不在 KiroHook 的 PATH 中"}
	CheckpointGitFailed  = Phrase{en: "git failed: %s", zh: "git 出错：%s"}
	CheckpointTooMany    = Phrase{en: "the project has over %d files that git does not ignore", zh: "项目中未被 git 忽略的文件超过 %d 个"}
	CheckpointTooLarge   = Phrase{en: "the files that git does not ignore take up over %d MB", zh: "未被 git 忽略的文件总共超过 %d MB"}
	CheckpointDiskFull   = Phrase{en: "the disk is full", zh: "磁盘已满"}
	CheckpointNoStore    = Phrase{en: "the folder of checkpoints cannot be written: %s", zh: "无法写入检查点目录：%s"}
	CheckpointHome       = Phrase{en: "the home folder, and those above it, are no project", zh: "主目录及其上级目录不算项目"}
	CheckpointSlow       = Phrase{en: "recording the files took over %d minutes", zh: "记录文件超过了 %d 分钟"}
	CheckpointLate       = Phrase{en: "the turn began while KiroHook was not connected", zh: "这一轮开始时 KiroHook 尚未连接"}
	CheckpointOvertaken  = Phrase{en: "OpenCode let a change go ahead before the checkpoint was made", zh: "检查点还没建好，OpenCode 就自行放行了改动"}
	CheckpointNone       = Phrase{en: "this turn has no checkpoint", zh: "这一轮没有检查点"}
	CheckpointGone       = Phrase{en: "its checkpoint is no longer kept", zh: "它的检查点已被清理"}
	CheckpointDamaged    = Phrase{en: "its checkpoint is damaged", zh: "它的检查点已损坏"}
	CheckpointOutside    = Phrase{en: "%s is outside the project", zh: "%s 在项目之外"}
	CheckpointRepository = Phrase{en: "undo never touches the project's .git", zh: "撤销不会改动项目的 .git"}
	CheckpointWhole      = Phrase{en: "undo needs the project's own folder to stay", zh: "项目目录本身不在了就无法还原"}
	CheckpointUnreadable = Phrase{en: "%s cannot be read", zh: "无法读取 %s"}
	CheckpointLargeFile  = Phrase{en: "%s is over %d MB", zh: "%s 超过 %d MB"}
	CheckpointSavesFiles = Phrase{en: "over %d files would have to be saved", zh: "需要备份的文件超过 %d 个"}
	CheckpointSavesBytes = Phrase{en: "over %d MB would have to be saved", zh: "需要备份的内容超过 %d MB"}
)

// Why an undo is refused, or leaves a file alone.
var (
	UndoNoTurn        = Phrase{en: "no turn has been recorded yet", zh: "还没有记录过任何一轮"}
	UndoNoTurnIn      = Phrase{en: "no turn has been recorded in %s", zh: "%s 中还没有记录过任何一轮"}
	UndoNothingUndone = Phrase{en: "no turn has been undone there", zh: "那里没有撤销过的轮次"}
	UndoNoCheckpoint  = Phrase{en: "that turn has no whole checkpoint: %s", zh: "那一轮没有完整的检查点：%s"}
	UndoStillWorking  = Phrase{en: "a session is working in that project (%s). Stop it, or let it finish", zh: "该项目中还有会话在工作（%s），请先停止或等它结束"}
	UndoOtherBranch   = Phrase{en: "the turn began on %s, and the project is now on %s", zh: "这一轮开始时在 %s，而项目现在在 %s"}
	UndoLeftChanged   = Phrase{en: "changed since", zh: "之后又有改动"}
	UndoLeftIdle      = Phrase{en: "changed while the agent ran nothing", zh: "改动发生在智能体空闲时"}
	UndoLeftShared    = Phrase{en: "another session may have changed it", zh: "可能被另一个会话改过"}
	UndoLeftUnsaved   = Phrase{en: "ignored or too large, and not saved", zh: "被忽略或过大，没有备份"}
	UndoLeftForeign   = Phrase{en: "moved here from elsewhere", zh: "是从别处移来的"}
	UndoLeftInTheWay  = Phrase{en: "something else is in its place", zh: "位置已被其他文件占用"}
)
