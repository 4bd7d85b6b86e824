package chat

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// listedSessions is how many sessions one message lists.
const listedSessions = 12

var stateWords = map[state.SessionState]words.Phrase{
	state.Working: words.Working, state.Waiting: words.Waiting, state.Retrying: words.Retrying,
	state.Idle: words.Idle, state.Failed: words.Failed, state.Gone: words.Gone,
}

// Overview says what runs and what waits.
func Overview(tx *change.Tx, from store.Posted) {
	open := requests.Unanswered(tx)
	current, _ := sessions.Current(tx)
	shown := slices.DeleteFunc(sessions.Roots(tx), func(s store.Session) bool { return !s.Busy() && s.ID != current.ID })
	running := slices.DeleteFunc(slices.Clone(shown), func(s store.Session) bool { return !s.Busy() })
	command := func(name string, label words.Phrase) state.Button {
		return button(tx, message.Press{Verb: message.Command, ID: name}, label)
	}
	paused, rows := pauseLines(tx)
	if len(open) > 0 {
		rows = append(rows, []state.Button{command("pending", words.PendingButton)})
	}
	rows = append(rows, []state.Button{command("sessions", words.SessionsButton), projectsButton(tx), command(tasks.New, words.NewButton), command("auto", words.AutoButton)})
	for _, s := range running[:min(len(running), listedSessions)] {
		rows = append(rows, []state.Button{button(tx, message.Press{Verb: message.Stop, ID: shortid.Of(s.ID)}, words.StopButton, Name(s))})
	}
	text := []string{HTML(tx, words.Overview, len(running), len(open)) + "\n" + levelLines(tx), paused, string(RequestLines(tx, open)), sessionsInView(tx, shown)}
	if queue := tasks.List(tx); len(queue) > 0 {
		text, rows = append(text, HTML(tx, words.TasksWait, len(queue))), append(rows, []state.Button{command("queue", words.QueueButton)})
	}
	if len(sessions.Places(tx)) == 0 {
		start := startButtons(tx, "", "")
		text, rows = append(text, HTML(tx, map[bool]words.Phrase{true: words.NoOpenCode, false: words.NotRunningAnywhere}[start == nil])), append(rows, start...)
	}
	undelivered, dealWith := undeliveredLines(tx)
	text, rows = append(text, undelivered), append(rows, dealWith...)
	if Muted(tx) {
		text = append(text, HTML(tx, words.Muted))
	}
	Reply(tx, from, "", strings.Join(slices.DeleteFunc(text, func(s string) bool { return s == "" }), "\n\n"), rows...)
}

// PlaceID is what a button calls a place that has no session yet.
func PlaceID(p sessions.Place) string { return shortid.Of(p.Agent + p.Directory) }

// ListSessions offers the sessions to choose from, and a new one in each place that has none.
func ListSessions(tx *change.Tx, from store.Posted, heading string) {
	text, rows := SessionsPage(tx, heading, 0)
	Reply(tx, from, "", text, rows...)
}

// SessionsPage draws one page of that list.
func SessionsPage(tx *change.Tx, heading string, page int) (html string, rows [][]state.Button) {
	shown, mark, turn := paged(sessions.AllRoots(tx), page, message.Press{Verb: message.Sessions, ID: "all"})
	offer := func(id, label string) {
		rows = append(rows, []state.Button{message.Press{Verb: message.Use, ID: id}.Button(message.Label(label))})
	}
	for _, s := range shown {
		offer(shortid.Of(s.ID), Name(s))
	}
	for _, p := range sessions.EmptyPlaces(tx) {
		offer(PlaceID(p), words.NewButton.Label(tx.Settings.Lang)+" · "+state.Project(p.Directory))
	}
	if len(shown) == 0 {
		return HTML(tx, words.NoSessions), rows
	}
	if html = heading + mark + "\n\n" + sessionLines(tx, shown); shown[len(shown)-1].State == state.Gone {
		html += "\n\n" + HTML(tx, words.GoneHint)
	}
	return html, append(rows, turn...)
}

func sessionLines(tx *change.Tx, listed []store.Session) string {
	view := sessions.View(tx)
	return firstLines(tx, listed, listedSessions, func(s store.Session) string {
		var mark words.Safe
		if view(s).Current {
			mark = "▸ "
		}
		now := stateWords[view(s).State].Label(tx.Settings.Lang)
		if !s.Busy() {
			now += " · " + age(tx, s.Updated)
		}
		return HTML(tx, words.SessionLine, mark, Name(s), now, shortid.Of(s.ID))
	})
}

// RequestLines lists the first few of some requests.
func RequestLines(tx *change.Tx, listed []store.Request) words.Safe {
	return words.Safe(firstLines(tx, listed, 10, func(r store.Request) string { return message.Entry(r.Request) }))
}

func firstLines[T any](tx *change.Tx, items []T, most int, line func(T) string) string {
	var lines []string
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, line(item))
	}
	if len(items) > most {
		lines = append(lines, HTML(tx, words.More, len(items)-most))
	}
	return strings.Join(lines, "\n")
}
