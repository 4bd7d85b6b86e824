package words

// What is said about the files that the chat asks for. The first argument is the path.
var (
	FileCaption = Phrase{en: "📎 <code>%s</code> · %s", zh: "📎 <code>%s</code> · %s"}
	FileMasked  = Phrase{en: "Secrets in this copy are masked as •••.", zh: "这份副本里的密钥已用 ••• 遮盖。"}

	FileNoProject = Phrase{
		en: "⚠️ <code>%s</code> was not sent: the session's folder is the home folder or above it, which is no project.",
		zh: "⚠️ 没有发送 <code>%s</code>：会话所在的是主目录或更上层的目录，不算项目。",
	}
	FileOutside = Phrase{en: "⚠️ <code>%s</code> was not sent: it leads outside the project.", zh: "⚠️ 没有发送 <code>%s</code>：它指向项目之外。"}
	FileInGit   = Phrase{en: "⚠️ <code>%s</code> was not sent: git's own files stay on the computer.", zh: "⚠️ 没有发送 <code>%s</code>：git 的内部文件不会外发。"}
	FileSecret  = Phrase{en: "⚠️ <code>%s</code> was not sent: it may hold credentials.", zh: "⚠️ 没有发送 <code>%s</code>：其中可能有密钥或凭据。"}
	FileMissing = Phrase{en: "⚠️ There is no file <code>%s</code> in %s.", zh: "⚠️ %[2]s 里没有 <code>%[1]s</code> 这个文件。"}
	FileFolder  = Phrase{en: "⚠️ <code>%s</code> is a folder. Name a file in it.", zh: "⚠️ <code>%s</code> 是文件夹，请指定其中的文件。"}
	FileSpecial = Phrase{
		en: "⚠️ <code>%s</code> was not sent: it is a device, a pipe or a socket.",
		zh: "⚠️ 没有发送 <code>%s</code>：它是设备、管道或套接字，不是普通文件。",
	}
	FileEmpty    = Phrase{en: "ℹ️ <code>%s</code> is empty.", zh: "ℹ️ <code>%s</code> 是空文件。"}
	FileTooLarge = Phrase{
		en: "⚠️ <code>%s</code> was not sent: it is over Telegram's limit of %d MB.",
		zh: "⚠️ 没有发送 <code>%s</code>：超过了 Telegram 的 %d MB 上限。",
	}
	FileFailed = Phrase{en: "⚠️ <code>%s</code> was not sent: %s", zh: "⚠️ 没有发送 <code>%s</code>：%s"}
	FileSlow   = Phrase{en: "the disk did not answer in time", zh: "读取磁盘超时"}

	FileIgnored = Phrase{
		en: "❔ Git ignores <code>%s</code>, so it may be private. Send it to this chat?",
		zh: "❔ <code>%s</code> 被 git 忽略，可能含有私密内容。仍要发到这个聊天吗？",
	}
	FileMaybeIgnored = Phrase{
		en: "❔ Git could not say whether it ignores <code>%s</code>, so it may be private. Send it to this chat?",
		zh: "❔ 无法确认 <code>%s</code> 是否被 git 忽略，其中可能含有私密内容。仍要发到这个聊天吗？",
	}
	FileSendButton  = Phrase{en: "Send it", zh: "发送"}
	FileLeaveButton = Phrase{en: "Leave it", zh: "不发了"}
	FileAgreed      = Phrase{en: "✓ You agreed to send <code>%s</code>.", zh: "✓ 你已同意发送 <code>%s</code>。"}
	FileLeft        = Phrase{en: "⚪ <code>%s</code> was not sent.", zh: "⚪ 没有发送 <code>%s</code>。"}
)
