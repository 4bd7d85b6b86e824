package inbox

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// open runs "/kiro open PROJECT".
func (in incoming) open(wanted string) {
	text, rows := chat.ProjectsPage(in.tx, 0)
	switch {
	case wanted == "":
	case in.openNamed(wanted, false):
		return
	case len(rows) > 0:
		text = chat.HTML(in.tx, words.NoSuchProject, wanted)
	default:
		text = chat.HTML(in.tx, words.NoSuchProject, wanted) + "\n\n" + text
	}
	chat.Reply(in.tx, in.here, "", text, rows...)
}

// openNamed opens the project that has a name, or asks which of several is meant. It reports whether any has.
func (in incoming) openNamed(wanted string, fresh bool) bool {
	found := projects.Find(in.tx, wanted)
	if len(found) == 1 {
		in.openProject(found[0].Directory, fresh)
	} else if len(found) > 1 {
		chat.Reply(in.tx, in.here, "", chat.HTML(in.tx, words.SeveralProjects, wanted), chat.ProjectButtons(in.tx, found, fresh)...)
	}
	return len(found) > 0
}

func (in incoming) openProject(directory string, fresh bool) {
	if _, runs := projects.Runner(in.tx, directory); runs && fresh {
		task := in.task(tasks.New, "")
		task.Session, task.Directory, task.Files = "", directory, nil
		tasks.Add(in.tx, task)
		return
	}
	projects.Open(in.tx, projects.Opening{Directory: directory, Fresh: fresh, From: in.here})
}

// newSession runs "/kiro new", whose words are a task unless they name a project.
func (in incoming) newSession(args string) {
	switch task := in.task(tasks.New, args); {
	case len(task.Files) == 0 && args != "" && in.openNamed(args, true):
	case !tasks.IsWork(task) && projects.Starting(in.tx, task.Directory):
		in.openProject(task.Directory, true)
	case in.askWhichProject(task):
	default:
		tasks.Add(in.tx, task)
	}
}

// readings has the two tasks that a "/kiro new" may have meant, until the person says which.
var readings = store.Note[[2]store.Task]{Name: "readings", Life: 7 * 24 * time.Hour}

// askWhichProject asks what is meant if a task begins with another project's name, and reports whether it does.
func (in incoming) askWhichProject(task store.Task) bool {
	first := task.Text
	if i := strings.IndexFunc(first, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,：，", r) }); i >= 0 {
		first = first[:i]
	}
	found := projects.Find(in.tx, first)
	if first == "" || len(found) != 1 || found[0].Directory == cmp.Or(task.Directory, sessions.CurrentFolder(in.tx)) {
		return false
	}
	there, id := task, shortid.New()
	there.Session, there.Directory, there.Text = "", found[0].Directory, strings.TrimLeft(task.Text[len(first):], ":,：， \t\n")
	task.Directory = cmp.Or(task.Directory, sessions.CurrentFolder(in.tx))
	if task.Directory == "" {
		in.startIn(there) // No other project could be meant.
		return true
	}
	readings.Put(in.tx.Tx, [2]store.Task{there, task}, id)
	chat.AskWhichReading(in.tx, id, there, task)
	return true
}

// startIn adds a task for a new session, and has its project's OpenCode started if that is needed.
func (in incoming) startIn(task store.Task) {
	if _, runs := projects.Runner(in.tx, task.Directory); !runs {
		projects.Open(in.tx, projects.Opening{Directory: task.Directory, Fresh: true, From: in.here})
	}
	task.Wanted = in.tx.Now
	tasks.Add(in.tx, task)
}

// readingPressed starts the task that was meant, and reports whether that was still to be said.
func (in incoming) readingPressed(press message.Press) bool {
	both, open := readings.Get(in.tx.Tx, press.ID)
	if !open || press.Option >= len(both) {
		return false
	}
	readings.Delete(in.tx.Tx, press.ID)
	chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, words.TaskGoes, tasks.Text(both[press.Option])))
	in.startIn(both[press.Option])
	return true
}

// rootByID finds a root session by what a button calls it, whether or not its OpenCode runs.
func (in incoming) rootByID(id string) (store.Session, bool) {
	for _, s := range in.tx.Sessions.Where(func(s store.Session) bool { return s.Parent == "" && shortid.Of(s.ID) == id }) {
		return s, true
	}
	return store.Session{}, false
}

// resume makes a session current, and has its OpenCode started.
func (in incoming) resume(s store.Session) {
	projects.Open(in.tx, projects.Opening{Directory: s.Directory, Session: s.ID, From: in.here})
}

// projectPressed handles a button about a project, and reports whether it still stands.
func (in incoming) projectPressed(press message.Press) bool {
	switch s, known := in.rootByID(press.ID); {
	case press.Verb == message.Projects:
		text, rows := chat.ProjectsPage(in.tx, press.Step)
		chat.Rewrite(in.tx, in.here, text, rows...)
	case press.Verb == message.Open:
		all := projects.List(in.tx)
		i := slices.IndexFunc(all, func(p state.Workspace) bool { return projects.ID(p.Directory) == press.ID })
		if i < 0 {
			return false
		}
		in.openProject(all[i].Directory, press.Option == 1)
	case !known || s.Directory == "":
		return false
	case press.Verb == message.Reopen:
		in.resume(s)
	case projects.TakeUp(in.tx, s.ID):
		task := in.task(tasks.Prompt, words.CarryOn.In(in.tx.Settings.Lang))
		task.Session, task.Directory = s.ID, s.Directory
		tasks.Add(in.tx, task)
	default:
		return false
	}
	return true
}
