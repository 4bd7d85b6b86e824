package words

import "kirohook/bridge/state"

// Link is the health of a part, with its cause and its fix in every language.
func Link(name string, health state.Health, cause, fix state.Text) state.Link {
	return state.Link{Name: name, Health: health, Cause: cause.English, Fix: fix.English, Problem: state.Problem{Cause: cause, Fix: fix}}
}

// Fault is a route's error, with its cause and its fix in every language.
func Fault(trouble state.Trouble, route string, cause, fix state.Text) *state.Fault {
	return &state.Fault{Trouble: trouble, Route: route, Cause: cause.English, Fix: fix.English, Problem: state.Problem{Cause: cause, Fix: fix}}
}

// SetFix gives a fault its fix, in every language.
func SetFix(fault *state.Fault, fix state.Text) { fault.Fix, fault.Problem.Fix = fix.English, fix }

// What the bridge says about its own parts.
var (
	NoUsers    = Phrase{en: "No user is allowed, so nobody in the chat can answer or send a task", zh: "没有设置允许的用户，聊天中没有人能回答或发送任务"}
	NoUsersFix = Phrase{en: "Run `kirohook setup chat`, or set KIRO_ALLOWED_USERS", zh: "请运行 `kirohook setup chat`，或设置 KIRO_ALLOWED_USERS"}
	ChatUnset  = Phrase{
		en: "A chat was in use before, but none is set now, so nothing reaches your phone",
		zh: "之前设置过聊天，现在却没有，手机收不到任何消息",
	}
	ChatUnsetFix = Phrase{en: "Run `kirohook setup chat`, or set KIRO_CHAT", zh: "请运行 `kirohook setup chat`，或设置 KIRO_CHAT"}
	DatabaseFix  = Phrase{
		en: "Free some disk space, or check the disk. Until then, answer in OpenCode itself",
		zh: "请清理磁盘空间或检查磁盘。在此之前，请直接在 OpenCode 中回答",
	}
	DatabaseReplaced    = Phrase{en: "The database was damaged, and a new one is in use", zh: "数据库已损坏，现已改用新的数据库"}
	DatabaseReplacedFix = Phrase{en: "The old one is kept as %s", zh: "旧的数据库保留为 %s"}

	FilesRemade = Phrase{
		en: "Files in %s were deleted while the bridge ran. It has put back its database, with all tasks and requests",
		zh: "桥接服务运行期间，%s 中的文件被删除了。数据库已恢复，任务和请求都还在",
	}
	FilesRemadeFix = Phrase{
		en: "If the whole folder went, earlier turns can't be undone. Keep clean-up programs out of it",
		zh: "如果整个目录都被删了，之前的改动就无法撤销。请别让清理工具动这个目录",
	}
	FilesTaken = Phrase{
		en: "The database was deleted while the bridge ran, and another has taken its place. Tasks that waited will not run",
		zh: "桥接服务运行期间数据库被删除，现在用的是另一个数据库。原先排队的任务不会执行",
	}

	SettingsMissing    = Phrase{en: "The settings file is missing or empty, so no rule answers a request", zh: "设置文件不见了或是空的，规则暂时不会回答任何请求"}
	SettingsMissingFix = Phrase{en: "Put it back within a minute, or the defaults come into force", zh: "请在一分钟内放回，否则将改用默认设置"}

	SettingsUnreadFix    = Phrase{en: "They are read again when you save the file", zh: "保存文件后会重新读取"}
	SettingsUnwatchedFix = Phrase{en: "Restart KiroHook after you change the settings", zh: "修改设置后请重启 KiroHook"}
	NoticesFix           = Phrase{en: "It is tried again when you save the settings file", zh: "保存设置文件后会重试"}
)
