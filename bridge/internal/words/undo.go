package words

// Because is a reason that is worded already.
var Because = Phrase{en: "%s", zh: "%s"}

// What is said of an undo or a redo, in the chat and the terminal. These are plain text.
var (
	UndoAsks = Phrase{en: "Undo the turn in %s that ended %s ago?", zh: "撤销 %s 中 %s 前结束的那一轮？"}
	RedoAsks = Phrase{en: "Put back the turn in %s that ended %s ago?", zh: "恢复 %s 中 %s 前结束的那一轮？"}
	UndoDone = Phrase{en: "Undone in %s: %d files.", one: "Undone in %s: %d file.", zh: "已在 %s 撤销 %d 个文件的改动。"}
	RedoDone = Phrase{en: "Put back in %s: %d files.", one: "Put back in %s: %d file.", zh: "已在 %s 恢复 %d 个文件的改动。"}

	UndoNoFiles  = Phrase{en: "Nothing to undo: that turn in %s changed no file that undo covers.", zh: "没有可撤销的内容：%s 的那一轮没有改动撤销范围内的文件。"}
	UndoAlready  = Phrase{en: "Nothing to undo: that turn in %s is undone already.", zh: "没有可撤销的内容：%s 的那一轮已经撤销过了。"}
	UndoAllLeft  = Phrase{en: "No file in %s can be restored.", zh: "%s 中没有可以还原的文件。"}
	RedoNoFiles  = Phrase{en: "Nothing to put back in %s.", zh: "%s 中没有需要恢复的内容。"}
	UndoNewList  = Phrase{en: "The files have changed since they were listed, so nothing was done.", zh: "列出之后文件又有变化，所以还没有执行。"}
	UndoRefused  = Phrase{en: "Nothing was undone: %s.", zh: "没有撤销：%s。"}
	RedoRefused  = Phrase{en: "Nothing was put back: %s.", zh: "没有恢复：%s。"}
	UndoKept     = Phrase{en: "The files stay as they are.", zh: "文件保持原样。"}
	UndoLimits   = Phrase{en: "Undo cannot take back commits, pushes, or anything outside the project.", zh: "提交、推送和项目之外的改动无法撤销。"}
	UndoThenRedo = Phrase{en: "What it replaced is saved, and redo puts that back. The agent is told with its next task.", zh: "被替换的内容已备份，可以用 redo 恢复。智能体会在下一个任务时得知。"}

	UndoRestores = Phrase{en: "Restores %d:", zh: "将还原 %d 个："}
	UndoRemoves  = Phrase{en: "Removes %d:", zh: "将删除 %d 个："}
	UndoRestored = Phrase{en: "Restored %d:", zh: "已还原 %d 个："}
	UndoRemoved  = Phrase{en: "Removed %d:", zh: "已删除 %d 个："}
	UndoLeaves   = Phrase{en: "Left alone, %d:", zh: "保持不动 %d 个："}

	UndoButton        = Phrase{en: "↩️ Undo this turn…", zh: "↩️ 撤销这一轮…"}
	RedoButton        = Phrase{en: "↪️ Redo…", zh: "↪️ 恢复…"}
	UndoConfirmButton = Phrase{en: "↩️ Undo %d files", one: "↩️ Undo %d file", zh: "↩️ 撤销 %d 个文件"}
	RedoConfirmButton = Phrase{en: "↪️ Put back %d files", one: "↪️ Put back %d file", zh: "↪️ 恢复 %d 个文件"}
	UndoKeepButton    = Phrase{en: "Cancel", zh: "取消"}
	UndoPrompt        = Phrase{en: "Go ahead? [y/N] ", zh: "继续吗？[y/N] "}
)

// What is said of a project that has no checkpoint.
var (
	GapAsks   = Phrase{en: "there is no checkpoint, since %s", zh: "没有检查点：%s"}
	GapNotice = Phrase{en: "⚠️ No checkpoint in <code>%s</code>: %s. Turns there cannot be undone.", zh: "⚠️ <code>%s</code> 没有检查点：%s。那里的改动无法撤销。"}
	GapHolds  = Phrase{en: "The level work allows no changes there until you say that it may.", zh: "在你同意之前，work 级别不会自动放行那里的改动。"}
	GapButton = Phrase{en: "Let work change files anyway", zh: "仍然允许 work 自动改动"}
	GapWaived = Phrase{en: "The level work may now make changes in %s, with no undo.", zh: "work 级别现在可以在 %s 自动改动，但无法撤销。"}
)
