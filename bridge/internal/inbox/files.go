package inbox

import (
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/store"
)

// get runs "/kiro get PATH", in the project that a task would go to. It needs no OpenCode to be running.
func (in incoming) get(path string) {
	task := in.task("", "")
	if task.Directory == "" {
		places, session := sessions.Locate(in.tx, "", "")
		if last, found := sessions.LastChosen(in.tx, func(store.Session) bool { return true }); len(places) == 1 {
			task.Session, task.Directory = session, places[0].Directory
		} else if found && len(places) == 0 {
			task.Session, task.Directory = last.ID, last.Directory
		}
	}
	if task.Directory == "" {
		chat.ListSessions(in.tx, in.here, chat.HTML(in.tx, words.ChooseSession))
		return
	}
	in.tx.Redact(&path)
	chat.SendFile(in.tx, in.here, task.Session, task.Directory, path, false)
}

// filePressed handles a button about a file, and reports whether it still stands.
func (in incoming) filePressed(press message.Press) bool {
	named, _ := chat.Files.Get(in.tx.Tx, press.ID)
	if press.Option >= len(named.Paths) {
		return false
	}
	path := named.Paths[press.Option]
	if press.Verb != message.GetFile {
		chat.Files.Delete(in.tx.Tx, press.ID)
		outcome := map[message.Verb]words.Phrase{message.AgreeFile: words.FileAgreed, message.LeaveFile: words.FileLeft}[press.Verb]
		chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, outcome, path))
	}
	if press.Verb != message.LeaveFile {
		chat.SendFile(in.tx, in.here, named.Session, named.Directory, path, press.Verb == message.AgreeFile)
	}
	return true
}
