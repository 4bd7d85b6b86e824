package bridge

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/phrase"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// listedSessions is how many sessions one message lists.
const listedSessions = 12

// command runs "/kiro NAME ARGS", typed or pressed.
func (c change) command(in state.Inbound, command, args string) {
	from := posted(in)
	switch command {
	case "", "status":
		c.overview(from)
	case "help", "start":
		c.say(from, phrase.Help)
	case "sessions":
		c.listSessions(from, phrase.Sessions.In(c.lang))
	case "use":
		c.use(from, args)
	case "pending":
		c.resendCards(from)
	case "mute", "unmute":
		muted := command == "mute" && !strings.EqualFold(args, "off")
		c.setMuted(muted)
		c.say(from, map[bool]phrase.Phrase{true: phrase.Muted, false: phrase.Unmuted}[muted])
	case "pair":
		c.say(from, phrase.NotPairing)
	case taskNew, "reset":
		c.addTask(c.taskFrom(in, taskNew, args))
	case taskStop, taskDiff:
		c.sessionCommand(in, command, args)
	case taskModel, taskMode, taskCommands:
		c.addTask(c.taskFrom(in, command, args))
	case "run":
		if command, args, _ = message.ReadCommand("/" + strings.TrimPrefix(args, "/")); command == "" {
			c.addTask(c.taskFrom(in, taskCommands, ""))
			return
		}
		fallthrough
	default:
		if strings.Contains(command, "@") { // It is for another bot.
			return
		}
		// OpenCode may know it. If not, the answer is the help.
		task := c.taskFrom(in, taskCommand, args)
		task.Command = command
		c.addTask(task)
	}
}

func (c change) sessionCommand(in state.Inbound, kind, args string) {
	task := c.taskFrom(in, kind, "")
	if args != "" {
		s, found := c.findSession(args)
		if !found {
			c.listSessions(posted(in), phrase.NoSuchOne.In(c.lang, args))
			return
		}
		task.Session, task.Directory = s.ID, s.Directory
	}
	c.addTask(task)
}

func (c change) liveRoots() []store.Session {
	return c.newestSessions(func(s store.Session) bool { return s.Parent == "" && s.State != state.Gone })
}

// findSession finds a root session by its id, its project, or a part of its title that only it has.
func (c change) findSession(words string) (store.Session, bool) {
	roots := c.liveRoots()
	if i := slices.IndexFunc(roots, func(s store.Session) bool { return strings.EqualFold(shortID(s.ID), words) || s.ID == words }); i >= 0 {
		return roots[i], true
	}
	inProject := func(s store.Session) bool {
		return s.State != state.Gone && strings.EqualFold(state.Project(s.Directory), words)
	}
	if s, ok := c.lastChosen(inProject); ok {
		return s, true
	} else if i := slices.IndexFunc(roots, inProject); i >= 0 {
		return roots[i], true
	}
	roots = slices.DeleteFunc(roots, func(s store.Session) bool { return !strings.Contains(strings.ToLower(s.Title), strings.ToLower(words)) })
	if len(roots) != 1 {
		return store.Session{}, false
	}
	return roots[0], true
}

// emptyPlaces are the OpenCodes that have no session to choose yet.
func (c change) emptyPlaces() []place {
	roots := c.liveRoots()
	return slices.DeleteFunc(c.places(), func(p place) bool {
		return slices.ContainsFunc(roots, func(s store.Session) bool { return s.Agent == p.Agent && s.Directory == p.Directory })
	})
}

func (p place) shortID() string { return shortID(p.Agent + p.Directory) }

func (c change) use(from store.Posted, words string) {
	if words == "" {
		c.listSessions(from, phrase.Sessions.In(c.lang))
		return
	}
	for _, p := range c.emptyPlaces() {
		if p.shortID() == words || strings.EqualFold(state.Project(p.Directory), words) {
			task := store.Task{Kind: taskNew, Stage: stagePlaced, Agent: p.Agent, From: from, Wanted: from.At}
			task.Directory = p.Directory
			c.addTask(task)
			return
		}
	}
	if s, found := c.findSession(words); found {
		c.choose(s)
		c.reply(from, s.ID, phrase.Using.In(c.lang, name(s)))
	} else {
		c.listSessions(from, phrase.NoSuchOne.In(c.lang, words))
	}
}

func (c change) listSessions(from store.Posted, heading string) {
	roots := c.liveRoots()
	var rows [][]state.Button
	for _, s := range roots[:min(len(roots), listedSessions)] {
		rows = append(rows, []state.Button{message.Press{Verb: message.Use, ID: shortID(s.ID)}.Button(message.Label(name(s)))})
	}
	for _, p := range c.emptyPlaces() {
		label := phrase.NewButton.Label(c.lang) + " · " + state.Project(p.Directory)
		rows = append(rows, []state.Button{message.Press{Verb: message.Use, ID: p.shortID()}.Button(message.Label(label))})
	}
	if len(roots) == 0 {
		c.reply(from, "", phrase.NoSessions.In(c.lang), rows...)
		return
	}
	c.reply(from, "", heading+"\n\n"+c.sessionLines(roots), rows...)
}

func (c change) sessionLines(sessions []store.Session) string {
	view := c.sessionView()
	var lines []string
	for _, s := range sessions[:min(len(sessions), listedSessions)] {
		shown, mark := view(s), ""
		if shown.Current {
			mark = "▸ "
		}
		lines = append(lines, phrase.SessionLine.In(c.lang, phrase.HTML(mark), name(s), stateWord(shown.State).Label(c.lang), shortID(s.ID)))
	}
	if len(sessions) > listedSessions {
		lines = append(lines, phrase.More.In(c.lang, len(sessions)-listedSessions))
	}
	return strings.Join(lines, "\n")
}

func stateWord(s state.SessionState) phrase.Phrase {
	return map[state.SessionState]phrase.Phrase{
		state.Working: phrase.Working, state.Waiting: phrase.Waiting, state.Retrying: phrase.Retrying,
		state.Idle: phrase.Idle, state.Failed: phrase.Failed, state.Gone: phrase.Gone,
	}[s]
}

func (c change) overview(from store.Posted) {
	open := c.openRequests(func(r store.Request) bool { return r.Answer == nil })
	current, _ := c.lastChosen(nil)
	shown := slices.DeleteFunc(c.liveRoots(), func(s store.Session) bool { return !s.Busy() && s.ID != current.ID })
	button := func(label phrase.Phrase, command string) state.Button {
		return message.Press{Verb: message.Command, ID: command}.Button(label.Label(c.lang))
	}
	rows := [][]state.Button{{button(phrase.SessionsButton, "sessions"), button(phrase.NewButton, taskNew)}}
	if len(open) > 0 {
		rows = slices.Insert(rows, 0, []state.Button{button(phrase.PendingButton, "pending")})
	}
	running := 0
	for _, s := range shown {
		if !s.Busy() {
			continue
		}
		if running++; running <= listedSessions {
			label := message.Label(phrase.StopButton.Label(c.lang, name(s)))
			rows = append(rows, []state.Button{message.Press{Verb: message.Stop, ID: shortID(s.ID)}.Button(label)})
		}
	}
	text := []string{phrase.Overview.In(c.lang, running, len(open)), string(c.entries(open)), c.sessionLines(shown)}
	if c.Tasks.Len() > 0 {
		text = append(text, phrase.TasksWait.In(c.lang, c.Tasks.Len()))
	}
	if len(c.places()) == 0 {
		text = append(text, phrase.NoOpenCode.In(c.lang))
	}
	if c.muted() {
		text = append(text, phrase.Muted.In(c.lang))
	}
	c.reply(from, "", strings.Join(slices.DeleteFunc(text, func(s string) bool { return s == "" }), "\n\n"), rows...)
}

// resendCards brings the oldest waiting cards to the end of the chat.
func (c change) resendCards(from store.Posted) {
	const most = 5
	open := c.openRequests(func(r store.Request) bool { return r.Answer == nil })
	for _, r := range open[:min(len(open), most)] {
		c.sendCard(r, 0)
	}
	if len(open) == 0 {
		c.say(from, phrase.NothingWaits)
	} else if len(open) > most {
		c.say(from, phrase.More, len(open)-most)
	}
}
