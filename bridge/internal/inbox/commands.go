package inbox

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// command runs "/kiro NAME ARGS", typed or pressed.
func (in incoming) command(name, args string) {
	if args == "" && chat.AskForArguments(in.tx, in.here, name) {
		return
	}
	switch name {
	case "", "status":
		chat.Overview(in.tx, in.here)
	case "help", "start":
		chat.Reply(in.tx, in.here, "", chat.Help(in.tx))
	case "sessions":
		in.use("")
	case "use":
		in.use(args)
	case "pending":
		chat.ResendCards(in.tx, in.here)
	case "mute", "unmute":
		muted := name == "mute" && !strings.EqualFold(args, "off")
		chat.SetMuted(in.tx, muted)
		in.say(map[bool]words.Phrase{true: words.Muted, false: words.Unmuted}[muted])
	case "auto":
		in.auto(args)
	case controls.Rules:
		in.rules(args)
	case "undo", "redo":
		in.undo(name == "redo")
	case "get":
		in.get(args)
	case "queue":
		in.queue(args)
	case "steer":
		in.steer(args)
	case "at":
		in.at(args)
	case "pair":
		in.say(words.AlreadyPaired)
	case tasks.New, "reset":
		in.newSession(args)
	case "open", "projects":
		in.open(args)
	case controls.Stop, controls.Diff:
		in.control(name, args, "")
	case controls.Models, controls.Modes, controls.Commands:
		in.control(name, "", args)
	case "run":
		if name, args, _ = message.ReadCommand("/" + strings.TrimPrefix(args, "/")); name == "" {
			in.control(controls.Commands, "", "")
			return
		}
		fallthrough
	default:
		// A name with an @ is for another bot. OpenCode may know any other, and if not the answer is the nearest right one.
		if !strings.Contains(name, "@") {
			task := in.task(tasks.Command, args)
			task.Command = name
			tasks.Add(in.tx, task)
		}
	}
}

// control is for the session that is wanted by name, or else the one that a task would go to.
func (in incoming) control(kind, wanted, text string) {
	task := in.task(kind, text)
	if wanted != "" {
		s, found := in.findSession(wanted)
		if !found {
			return
		}
		task.Session, task.Directory = s.ID, s.Directory
	}
	controls.Add(in.tx, store.Control{Kind: kind, Text: text, Session: task.Session, Directory: task.Directory, From: in.here})
}

func (in incoming) use(wanted string) {
	if wanted == "" {
		chat.ListSessions(in.tx, in.here, chat.HTML(in.tx, words.Sessions))
		return
	}
	for _, p := range sessions.EmptyPlaces(in.tx) {
		if chat.PlaceID(p) == wanted || strings.EqualFold(state.Project(p.Directory), wanted) {
			task := in.task(tasks.New, "")
			task.Agent, task.Directory, task.Session, task.Files = p.Agent, p.Directory, "", nil
			tasks.Add(in.tx, task)
			return
		}
	}
	if s, found := in.findSession(wanted); found {
		chat.Reply(in.tx, in.here, s.ID, chat.HTML(in.tx, words.Using, chat.Name(sessions.Choose(in.tx, s))))
	}
}

// findSession finds a root session by its id, its project, or a part of its
// title that only it has. If there is none, it lists the sessions.
func (in incoming) findSession(wanted string) (store.Session, bool) {
	roots := sessions.Roots(in.tx)
	if i := slices.IndexFunc(roots, func(s store.Session) bool { return strings.EqualFold(shortid.Of(s.ID), wanted) || s.ID == wanted }); i >= 0 {
		return roots[i], true
	}
	inProject := func(s store.Session) bool {
		return s.State != state.Gone && strings.EqualFold(state.Project(s.Directory), wanted)
	}
	if s, ok := sessions.LastChosen(in.tx, inProject); ok {
		return s, true
	} else if i := slices.IndexFunc(roots, inProject); i >= 0 {
		return roots[i], true
	}
	if roots = slices.DeleteFunc(roots, func(s store.Session) bool {
		return !strings.Contains(strings.ToLower(s.Title), strings.ToLower(wanted))
	}); len(roots) == 1 {
		return roots[0], true
	}
	chat.ListSessions(in.tx, in.here, chat.HTML(in.tx, words.NoSuchOne, wanted))
	return store.Session{}, false
}
