package chat

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// explain is an error in the chat's language, where it has one, and with no token.
func explain(tx *change.Tx, err error) string {
	text := words.TextOf(err).In(tx.Settings.Lang)
	tx.Redact(&text)
	return text
}

func showTask(tx *change.Tx, result tasks.Result) {
	task, s := result.Task, result.Session
	because := func(cause error) bool { return errors.Is(result.Cause, cause) }
	switch {
	case result.Status == tasks.Started && task.Kind == tasks.New:
		Reply(tx, task.From, s.ID, HTML(tx, words.Opened, state.Project(s.Directory)))
	case result.Status == tasks.Started && task.User == 0: // Nobody in the chat gave it.
	case result.Status == tasks.Started:
		taskStarted(tx, task, s)
	case because(tasks.ErrPaused):
		showPausedTask(tx, result)
	case result.Status == tasks.Asking:
		askAboutTask(tx, result)
	case result.Status == tasks.Waiting && because(sessions.ErrNoOpenCode):
		awaitOpenCode(tx, task)
	case result.Status == tasks.Waiting:
		Say(tx, task.From, words.TaskWaitsFor, explain(tx, result.Cause))
	case because(tasks.ErrFull):
		Say(tx, task.From, words.TaskFull, tasks.Most)
	case because(tasks.ErrHeavy):
		Say(tx, task.From, words.TooHeavy, tasks.MostMegabytes)
	case because(tasks.ErrDisowned):
		if text := HTML(tx, words.TaskDisowned, tasks.Text(task)); !closeAcknowledgement(tx, task, text) {
			Reply(tx, task.From, "", text)
		}
	case because(tasks.ErrStale):
		closeAcknowledgement(tx, task, HTML(tx, words.TaskGone, tasks.Text(task)))
		Say(tx, task.From, words.TaskGone, tasks.Text(task))
	case because(tasks.ErrUnknownCommand):
		suggestCommand(tx, task, words.UnknownCommand)
	case because(sessions.ErrNoOpenCode) && task.Kind == tasks.Command:
		suggestCommand(tx, task, words.UncheckedName)
	case because(sessions.ErrNoOpenCode):
		lackOpenCode(tx, task.From, task.Session, task.Directory)
	default:
		Say(tx, task.From, words.TaskFailed, explain(tx, result.Cause))
	}
}

// askAboutTask offers the places that a task could run in, or with none a button to start it as it is.
func askAboutTask(tx *change.Tx, result tasks.Result) {
	task := result.Task
	tasks.AskedIn(tx, task.ID, presentChat(tx))
	start, drop := message.Press{Verb: message.Start, ID: task.ID}, button(tx, message.Press{Verb: message.Discard, ID: task.ID}, words.Discard)
	if len(result.Places) == 0 {
		text := HTML(tx, words.TaskStuck, explain(tx, result.Cause), tasks.Text(task))
		if errors.Is(result.Cause, tasks.ErrStale) {
			text = HTML(tx, words.TaskStale, message.Duration(tx.Now.Sub(task.Wanted).Round(time.Minute)), tasks.Text(task))
		} else if errors.Is(result.Cause, tasks.ErrTime) {
			text = HTML(tx, words.AtUnread, tasks.Text(task))
		} else if errors.Is(result.Cause, tasks.ErrStopped) {
			text = HTML(tx, words.TaskStopped, tasks.Text(task))
		}
		Reply(tx, task.From, task.Session, text, []state.Button{button(tx, start, words.Start), drop})
		return
	}
	var rows [][]state.Button
	for i, p := range result.Places {
		agent, _ := tx.Agents.Get(p.Agent)
		label := cmp.Or(state.Project(p.Directory), "OpenCode "+agent.Version)
		if slices.ContainsFunc(result.Places, func(other sessions.Place) bool { return other != p && state.Project(other.Directory) == label }) {
			label += " · " + state.Project(filepath.Dir(p.Directory)) + " " + agent.Pane
		}
		start.Option = i + 1
		rows = append(rows, []state.Button{start.Button(message.Label(label))})
	}
	Reply(tx, task.From, "", HTML(tx, words.TaskWhere), append(rows, []state.Button{drop})...)
}

func showControl(tx *change.Tx, result controls.Result) {
	c, s := result.Control, result.Session
	projects, _ := errors.AsType[*state.ProjectsError](result.Err)
	switch {
	case c.Kind == controls.StopAgain || c.Kind == controls.Show:
	case c.Kind == controls.Rules && c.Text == "":
		ListRules(tx, c.From, result.Grants, result.Err)
	case c.Kind == controls.Rules:
		ShowRemoval(tx, c.From, result.Revoked, result.Err)
	case errors.Is(result.Err, sessions.ErrNoOpenCode):
		lackOpenCode(tx, c.From, c.Session, c.Directory)
	case errors.Is(result.Err, tasks.ErrStale):
		Say(tx, c.From, words.TooOld, "/kiro "+c.Kind)
	case errors.Is(result.Err, tasks.ErrSeveralPlaces) || projects != nil && len(projects.Directories) > 0:
		ListSessions(tx, c.From, HTML(tx, words.ChooseSession))
	case result.Err != nil:
		Say(tx, c.From, words.TaskFailed, explain(tx, result.Err))
	case s.ID == "":
		Say(tx, c.From, words.NoSessions)
	case c.Kind == controls.Stop && s.Busy():
		Reply(tx, c.From, s.ID, HTML(tx, words.Stopped, Name(s)))
	case c.Kind == controls.Stop:
		Reply(tx, c.From, s.ID, HTML(tx, words.NotRunning, Name(s)))
	case c.Kind == controls.Compact:
		compactionBegun(tx, result)
	case c.Kind == controls.Last:
		ShowLastReply(tx, c.From, s, result.Reply)
	case c.Kind == controls.Diff && result.Diff == "":
		Reply(tx, c.From, s.ID, HTML(tx, words.NoChanges, Name(s)))
	case c.Kind == controls.Diff:
		tx.Redact(&result.Diff)
		parts := Lang(tx).Diff(result.Diff, footer(s))
		parts[0].ReplyTo = c.From.Message
		post(tx, about(s, "diff", state.ClassOutcome, c.From), parts...)
	default:
		showMenu(tx, result)
	}
}
