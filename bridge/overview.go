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

func (c change) overview(from store.Posted) {
	open := c.openRequests(unanswered)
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
