package bridge

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// listedSessions is how many sessions one message lists.
const listedSessions = 12

func (c change) overview(from store.Posted) {
	open := c.openRequests(unanswered)
	current, _ := c.lastChosen(nil)
	shown := slices.DeleteFunc(c.liveRoots(), func(s store.Session) bool { return !s.Busy() && s.ID != current.ID })
	button := func(label words.Phrase, command string) state.Button {
		return message.Press{Verb: message.Command, ID: command}.Button(label.Label(c.settings.Lang))
	}
	rows := [][]state.Button{{button(words.SessionsButton, "sessions"), button(words.NewButton, taskNew)}}
	if len(open) > 0 {
		rows = slices.Insert(rows, 0, []state.Button{button(words.PendingButton, "pending")})
	}
	running := 0
	for _, s := range shown {
		if !s.Busy() {
			continue
		}
		if running++; running <= listedSessions {
			label := message.Label(words.StopButton.Label(c.settings.Lang, name(s)))
			rows = append(rows, []state.Button{message.Press{Verb: message.Stop, ID: shortID(s.ID)}.Button(label)})
		}
	}
	text := []string{words.Overview.HTML(c.settings.Lang, running, len(open)), string(c.entries(open)), c.sessionLines(shown)}
	if c.Tasks.Len() > 0 {
		text = append(text, words.TasksWait.HTML(c.settings.Lang, c.Tasks.Len()))
	}
	if len(c.places()) == 0 {
		text = append(text, words.NoOpenCode.HTML(c.settings.Lang))
	}
	if c.muted() {
		text = append(text, words.Muted.HTML(c.settings.Lang))
	}
	c.reply(from, "", strings.Join(slices.DeleteFunc(text, func(s string) bool { return s == "" }), "\n\n"), rows...)
}

func (c change) listSessions(from store.Posted, heading string) {
	roots := c.liveRoots()
	var rows [][]state.Button
	for _, s := range roots[:min(len(roots), listedSessions)] {
		rows = append(rows, []state.Button{message.Press{Verb: message.Use, ID: shortID(s.ID)}.Button(message.Label(name(s)))})
	}
	for _, p := range c.emptyPlaces() {
		label := words.NewButton.Label(c.settings.Lang) + " · " + state.Project(p.Directory)
		rows = append(rows, []state.Button{message.Press{Verb: message.Use, ID: p.shortID()}.Button(message.Label(label))})
	}
	if len(roots) == 0 {
		c.reply(from, "", words.NoSessions.HTML(c.settings.Lang), rows...)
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
		lines = append(lines, words.SessionLine.HTML(c.settings.Lang, words.Safe(mark), name(s), stateWord(shown.State).Label(c.settings.Lang), shortID(s.ID)))
	}
	if len(sessions) > listedSessions {
		lines = append(lines, words.More.HTML(c.settings.Lang, len(sessions)-listedSessions))
	}
	return strings.Join(lines, "\n")
}

func stateWord(s state.SessionState) words.Phrase {
	return map[state.SessionState]words.Phrase{
		state.Working: words.Working, state.Waiting: words.Waiting, state.Retrying: words.Retrying,
		state.Idle: words.Idle, state.Failed: words.Failed, state.Gone: words.Gone,
	}[s]
}
