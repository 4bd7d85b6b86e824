package chat

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// perPage is how many projects or sessions one page lists.
const perPage = 8

// paged returns one page of a list, a mark such as " · 2/3", and the buttons that turn the page.
func paged[T any](items []T, page int, turn message.Press) (shown []T, mark string, rows [][]state.Button) {
	pages := (len(items) + perPage - 1) / perPage
	if pages < 2 {
		return items, "", nil
	}
	page %= pages
	back, forth := turn, turn
	back.Step, forth.Step = (page+pages-1)%pages, (page+1)%pages
	return items[page*perPage : min(len(items), (page+1)*perPage)], fmt.Sprintf(" · %d/%d", page+1, pages), [][]state.Button{{back.Button("‹"), forth.Button("›")}}
}

// ProjectsPage draws one page of all the projects that can be opened.
func ProjectsPage(tx *change.Tx, page int) (html string, rows [][]state.Button) {
	all := projects.List(tx)
	if len(all) == 0 {
		return HTML(tx, words.NoProjects), nil
	}
	shown, mark, turn := paged(all, page, message.Press{Verb: message.Projects, ID: "all"})
	return HTML(tx, words.WhichProject) + mark, append(ProjectButtons(tx, shown, false), turn...)
}

// ProjectButtons has a row for each project. With fresh, a button also asks for a new session.
func ProjectButtons(tx *change.Tx, listed []state.Workspace, fresh bool) (rows [][]state.Button) {
	all := projects.List(tx)
	for _, p := range listed[:min(len(listed), perPage)] {
		label, press := p.Name, message.Press{Verb: message.Open, ID: projects.ID(p.Directory)}
		if slices.ContainsFunc(all, func(other state.Workspace) bool { return other.Name == p.Name && other.Directory != p.Directory }) {
			label = state.Project(filepath.Dir(p.Directory)) + "/" + label
		}
		if p.Running {
			label = "● " + label
		}
		if fresh {
			press.Option = 1
		}
		rows = append(rows, []state.Button{press.Button(message.Label(label))})
	}
	return rows
}

// AskWhichReading offers two readings of a task, the first of which takes its first word for a project.
func AskWhichReading(tx *change.Tx, id string, there, here store.Task) {
	var rows [][]state.Button
	for i, task := range []store.Task{there, here} {
		press := message.Press{Verb: message.Meant, ID: id, Option: i}
		rows = append(rows, []state.Button{button(tx, press, words.ReadingButton, state.Project(task.Directory), tasks.Text(task))})
	}
	Reply(tx, here.From, "", HTML(tx, words.WhichReading, state.Project(there.Directory)), rows...)
}

func projectsButton(tx *change.Tx) state.Button {
	return button(tx, message.Press{Verb: message.Command, ID: "open"}, words.ProjectsButton)
}

// startButton starts OpenCode in a project, and goes on with a session of it if one is given.
func startButton(tx *change.Tx, session, directory string) []state.Button {
	press := message.Press{Verb: message.Open, ID: projects.ID(directory)}
	if _, known := tx.Sessions.Get(session); known {
		press = message.Press{Verb: message.Reopen, ID: shortid.Of(session)}
	}
	return []state.Button{button(tx, press, words.StartInButton, state.Project(directory))}
}

// startButtons offer to start the OpenCode that something needs. If that names no project, they offer the last used ones.
func startButtons(tx *change.Tx, session, directory string) (rows [][]state.Button) {
	const most = 3
	if directory != "" {
		return [][]state.Button{startButton(tx, session, directory)}
	}
	all := projects.List(tx)
	if i := slices.IndexFunc(all, func(p state.Workspace) bool { return p.Current }); i > 0 {
		all = slices.Concat(all[i:i+1], all[:i], all[i+1:])
	}
	for _, p := range all[:min(len(all), most)] {
		rows = append(rows, startButton(tx, "", p.Directory))
	}
	if len(all) > most {
		rows = append(rows, []state.Button{projectsButton(tx)})
	}
	return rows
}

// awaitOpenCode says that a task waits for an OpenCode, and offers to start it.
func awaitOpenCode(tx *change.Tx, task store.Task) {
	if projects.Starting(tx, task.Directory) {
		Say(tx, task.From, words.TaskAwaitsStart, state.Project(task.Directory))
		return
	}
	Reply(tx, task.From, "", HTML(tx, words.TaskWaits), startButtons(tx, task.Session, task.Directory)...)
}

// lackOpenCode says that a command was not carried out for want of an OpenCode, and offers to start it.
func lackOpenCode(tx *change.Tx, from store.Posted, session, directory string) {
	switch rows := startButtons(tx, session, directory); {
	case projects.Starting(tx, directory):
		Say(tx, from, words.NotStartedYet, state.Project(directory))
	case directory != "":
		Reply(tx, from, "", HTML(tx, words.NotRunningIn, state.Project(directory)), rows...)
	case len(rows) > 0:
		Reply(tx, from, "", HTML(tx, words.NotRunningAnywhere), rows...)
	default:
		Say(tx, from, words.NoOpenCode)
	}
}

// crashed tells that a session's work ended with its OpenCode, and offers to start that again.
func crashed(tx *change.Tx, s store.Session) {
	resume := button(tx, message.Press{Verb: message.Reopen, ID: shortid.Of(s.ID)}, words.ResumeButton)
	post(tx, report(s, kindNotice), state.Message{HTML: HTML(tx, words.Exited, Name(s)), Buttons: [][]state.Button{{resume}}})
}

func projectAwaited(tx *change.Tx, fact projects.Awaiting) {
	if fact.From.Chat != 0 {
		Say(tx, fact.From, map[bool]words.Phrase{false: words.ProjectStarting, true: words.ProjectStartingAgain}[fact.Again], state.Project(fact.Directory))
	}
}

func projectOpened(tx *change.Tx, fact projects.Opened) {
	if fact.From.Chat == 0 {
		return
	}
	name, s := state.Project(fact.Directory), fact.Resumed
	m := state.Message{HTML: HTML(tx, words.ProjectRuns, name), ReplyTo: fact.From.Message, Silent: fact.Err == nil}
	switch {
	case fact.Err != nil:
		m.HTML = HTML(tx, words.ProjectFailed, name, words.Safe(message.Line(explain(tx, fact.Err), 600)))
		m.Buttons = [][]state.Button{startButton(tx, fact.Session, fact.Directory)}
	case sessions.CurrentFolder(tx) != fact.Directory: // The person has moved on meanwhile.
	case s.ID == "":
		m.HTML += "\n" + HTML(tx, words.ProjectIsFresh)
	default:
		m.HTML += "\n" + HTML(tx, words.ProjectResumes, Name(s))
	}
	if fact.Interrupted {
		m.HTML += "\n" + HTML(tx, words.WasInterrupted)
		m.Buttons = [][]state.Button{{button(tx, message.Press{Verb: message.CarryOn, ID: shortid.Of(s.ID)}, words.CarryOnButton)}}
	}
	s.Directory = cmp.Or(s.Directory, fact.Directory)
	post(tx, about(s, kindReply, state.ClassOutcome, fact.From), m)
}
