package bridge

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// offered has the places that a held task's buttons stand for.
var offered = store.Note[[]place]{Name: "places", Life: keptTask}

// askWhere holds a task until the person has chosen a place for it.
func (c change) askWhere(task store.Task, places []place) {
	const most = 20
	places = places[:min(len(places), most)]
	task.Stage = stageAsking
	c.Tasks.Put(task.ID, task)
	offered.Put(c.Tx, places, task.ID)
	var rows [][]state.Button
	for i, p := range places {
		agent, _ := c.Agents.Get(p.Agent)
		label := cmp.Or(state.Project(p.Directory), "OpenCode "+agent.Version)
		if slices.ContainsFunc(places, func(other place) bool { return other != p && state.Project(other.Directory) == label }) {
			label += " · " + state.Project(filepath.Dir(p.Directory)) + " " + agent.Pane
		}
		rows = append(rows, []state.Button{message.Press{Verb: message.Start, ID: task.ID, Option: i + 1}.Button(message.Label(label))})
	}
	c.reply(task.From, "", words.TaskWhere.HTML(c.settings.Lang), append(rows, []state.Button{c.discardButton(task)})...)
}

// askProject is askWhere for the projects that a task's OpenCode turned out to have open.
func (c change) askProject(task store.Task, directories []string) {
	var places []place
	for _, directory := range directories {
		places = append(places, place{task.Agent, directory})
	}
	task.Began = time.Time{} // Nothing was sent, so no try need be looked for.
	c.askWhere(task, places)
	c.placeTasks()
}

// askStale holds a task that has waited so long that the person may no longer want it.
func (c change) askStale(task store.Task) {
	if !isWork(task) || !c.hasChat() {
		c.dropTask(task)
		return
	}
	task.Stage = stageAsking
	c.Tasks.Put(task.ID, task)
	c.reply(task.From, task.Session, words.TaskStale.HTML(c.settings.Lang, message.Duration(c.Now.Sub(task.Wanted).Round(time.Minute)), headline(task)),
		[]state.Button{message.Press{Verb: message.Start, ID: task.ID}.Button(words.Start.Label(c.settings.Lang)), c.discardButton(task)})
}

func (c change) discardButton(task store.Task) state.Button {
	return message.Press{Verb: message.Discard, ID: task.ID}.Button(words.Discard.Label(c.settings.Lang))
}

// taskPressed starts or drops a task that was asked about, and reports whether it still was.
func (c change) taskPressed(in state.Inbound, press message.Press) bool {
	task, ok := c.Tasks.Get(press.ID)
	if !ok || task.Stage != stageAsking {
		return false
	}
	if press.Verb == message.Discard {
		c.Tasks.Delete(task.ID)
		c.rewrite(posted(in), words.TaskGone.HTML(c.settings.Lang, headline(task)))
		return true
	}
	if press.Option > 0 {
		places, _ := offered.Get(c.Tx, task.ID)
		if press.Option > len(places) {
			return false
		}
		task.Agent, task.Directory = places[press.Option-1].Agent, places[press.Option-1].Directory
	}
	task.Stage, task.Wanted = stageUnplaced, c.Now
	c.Tasks.Put(task.ID, task)
	c.rewrite(posted(in), words.TaskGoes.HTML(c.settings.Lang, headline(task)))
	c.placeTasks()
	return true
}
