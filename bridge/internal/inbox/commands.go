package inbox

import (
	"cmp"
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
	case controls.Last:
		in.last(args)
	case "cost":
		chat.ShowSpend(in.tx, in.here)
	case controls.Stop, controls.Diff, controls.Compact:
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
		// "/name@other" is for another bot. OpenCode may know any other name, and if not the answer is the nearest right one.
		if !strings.Contains(name, "@") || !strings.HasPrefix(strings.ToLower(in.Text), "/"+name) {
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
	switch s, found := in.sessionCalled(wanted); {
	case found && s.State == state.Gone:
		in.resume(s)
	case found:
		tasks.MoveOn(in.tx, s.Directory)
		chat.Reply(in.tx, in.here, s.ID, chat.HTML(in.tx, words.Using, chat.Name(sessions.Choose(in.tx, s))))
	case !in.openNamed(wanted, false):
		chat.ListSessions(in.tx, in.here, chat.HTML(in.tx, words.NoSuchOne, wanted))
	}
}

// findSession is sessionCalled, and lists the sessions if there is none.
func (in incoming) findSession(wanted string) (store.Session, bool) {
	s, found := in.sessionCalled(wanted)
	if !found {
		chat.ListSessions(in.tx, in.here, chat.HTML(in.tx, words.NoSuchOne, wanted))
	}
	return s, found
}

// sessionCalled finds a root session by its id, its project, or a part of its title
// that only it has. In each of those ways, one whose OpenCode runs goes first.
func (in incoming) sessionCalled(wanted string) (store.Session, bool) {
	roots := sessions.AllRoots(in.tx)
	matching := func(match func(store.Session) bool) []store.Session {
		found := slices.DeleteFunc(slices.Clone(roots), func(s store.Session) bool { return !match(s) })
		if len(found) > 0 && found[0].State != state.Gone {
			return slices.DeleteFunc(found, func(s store.Session) bool { return s.State == state.Gone })
		}
		return found
	}
	if found := matching(func(s store.Session) bool { return strings.EqualFold(shortid.Of(s.ID), wanted) || s.ID == wanted }); len(found) > 0 {
		return found[0], true
	}
	if found := matching(func(s store.Session) bool { return strings.EqualFold(state.Project(s.Directory), wanted) }); len(found) > 0 {
		return slices.MaxFunc(found, func(a, b store.Session) int { return cmp.Compare(a.Chosen, b.Chosen) }), true
	}
	if found := matching(func(s store.Session) bool { return strings.Contains(strings.ToLower(s.Title), strings.ToLower(wanted)) }); len(found) == 1 {
		return found[0], true
	}
	return store.Session{}, false
}
