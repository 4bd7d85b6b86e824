package words

// What a command puts at stake. These are plain text, for the card, the dashboard and check alike.
var (
	StakeFiles   = Phrase{en: "%d files", one: "%d file", zh: " %d 个文件"}
	StakeCommits = Phrase{en: "%d commits", one: "%d commit", zh: " %d 个提交"}
	StakeAtLeast = Phrase{en: "at least %s", zh: "至少%s"}
	StakeUpTo    = Phrase{en: "up to %s", zh: "最多%s"}

	StakeRemoves    = Phrase{en: "Removes %s (%s): %s", zh: "将删除%s（%s）：%s"}
	StakeOverwrites = Phrase{en: "Overwrites %s (%s): %s", zh: "将覆盖%s（%s）：%s"}
	StakeDiscards   = Phrase{en: "Discards the uncommitted changes in %s", zh: "将丢弃%s中未提交的改动"}
	StakeNoFiles    = Phrase{en: "Removes no file: there is none there now", zh: "不会删除任何文件：那里现在没有文件"}
	StakeNoChanges  = Phrase{en: "Discards nothing: there are no uncommitted changes", zh: "不会丢弃任何内容：没有未提交的改动"}
	StakeUnresolved = Phrase{en: "Some of what it touches is known only when it runs", zh: "有些目标要到运行时才能确定"}
	StakeNoTime     = Phrase{en: "There was no time to see what it touches", zh: "来不及查看它会涉及哪些内容"}

	StakeAll          = Phrase{en: "all %s", zh: "全部%s"}
	StakeSome         = Phrase{en: "%d %s", zh: "%d 个%s"}
	StakeUntracked    = Phrase{en: "untracked, never seen by git", zh: "从未加入 git"}
	StakeChanged      = Phrase{en: "with uncommitted changes", zh: "有未提交的改动"}
	StakeOutside      = Phrase{en: "with no copy in git", zh: "在 git 中没有副本"}
	StakeUntold       = Phrase{en: "not checked against git", zh: "未能与 git 核对"}
	StakeIgnored      = Phrase{en: "ignored by git", zh: "被 git 忽略"}
	StakeCommitted    = Phrase{en: "committed in git", zh: "已提交到 git"}
	StakeRepositories = Phrase{en: "%d Git repositories with all their history", one: "%d Git repository with all its history", zh: "%d 个 Git 仓库及其全部历史"}

	StakePushes       = Phrase{en: "Pushes %s to %s: %s", zh: "将把 %s 推送到 %s，共%s"}
	StakePushesNew    = Phrase{en: "Pushes %s to the new branch %s: %s", zh: "将把 %s 推送到新分支 %s，共%s"}
	StakePushesTag    = Phrase{en: "Pushes the tag %s to %s: %s", zh: "将把标签 %s 推送到 %s，共%s"}
	StakePushesMore   = Phrase{en: "%s, and those that this command makes", zh: "%s，另加这条命令新建的提交"}
	StakeDrops        = Phrase{en: "Drops %s from %s, as of the last fetch", zh: "按上次 fetch 的结果，将从 %[2]s 抹掉%[1]s"}
	StakeDropsNone    = Phrase{en: "Drops no commit that only %s has, as of the last fetch", zh: "按上次 fetch 的结果，不会抹掉 %s 独有的提交"}
	StakeLosesCommits = Phrase{en: "Loses %s that only %s has", zh: "将丢失只在 %[2]s 上的%[1]s"}
	StakeKeepsCommits = Phrase{en: "Loses no commit: those of %s are held elsewhere", zh: "不会丢失提交：%s 的提交在别处都有"}
	StakeDropsStash   = Phrase{en: "Drops %s (%s), with changes in %s", zh: "将丢弃 %s（%s），涉及%s"}
	StakeMoreBranches = Phrase{en: "And %d more branches or stashes", one: "And %d more branch or stash", zh: "另有 %d 个分支或 stash"}

	StakeScript = Phrase{en: "The script behind %s (risk: %s)", zh: "%s 背后的脚本（风险：%s）"}

	StakeUndoYes        = Phrase{en: "Can be undone: the files are saved first", zh: "可以撤销：执行前会先备份这些文件"}
	StakeUndoYesHere    = Phrase{en: "Can be undone: the files are saved first, unless you answer in OpenCode's own dialog", zh: "可以撤销：执行前会先备份这些文件（在 OpenCode 自己的对话框里批准则不会备份）"}
	StakeUndoIfFits     = Phrase{en: "The files are saved first. If they do not fit, you are asked again", zh: "执行前会先备份；如果备份不了，会再问你一次"}
	StakeUndoNo         = Phrase{en: "Cannot be undone: %s", zh: "无法撤销：%s"}
	StakeUndoNotHistory = Phrase{en: "undo takes back no commit, stash or push", zh: "撤销不涉及提交、stash 和推送"}
	StakeUndoNotBranch  = Phrase{en: "it changes the branch, and undo is refused after that", zh: "这条命令会切换分支，切换后不能撤销"}
	StakeUndoNotKnown   = Phrase{en: "an ignored file that it turns out to touch is not saved", zh: "如果涉及被 git 忽略的文件，无法事先备份"}
)

// What is said when a request is asked again. The reasons are plain text.
var (
	AgainGrown    = Phrase{en: "more is at stake than was shown", zh: "涉及的内容比之前显示的更多"}
	AgainNoUndo   = Phrase{en: "it can no longer be undone", zh: "它已经无法撤销"}
	AgainCard     = Phrase{en: "🔁 Asked again, and not run yet: %s.", zh: "🔁 尚未执行，需要再确认一次：%s。"}
	AgainOldCard  = Phrase{en: "🔁 Not run, since %s. See the new card for: %s", zh: "🔁 没有执行，因为%s。请看新的卡片：%s"}
	AgainReadNew  = Phrase{en: "That did not count, since the request has changed. Answer its newest card.", zh: "这次回答没有生效，因为请求已有变化。请回答最新的那张卡片。"}
	StakeMoreRows = Phrase{en: "… and %d more", zh: "……另有 %d 项"}
)
