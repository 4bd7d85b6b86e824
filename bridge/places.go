package bridge

import (
	"cmp"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// place is somewhere that a task can run: a folder in an OpenCode.
type place struct {
	Agent     string `json:"agent"`
	Directory string `json:"directory"`
}

// places lists where tasks can run. An OpenCode that serves every folder
// counts once for each that it has sessions in.
func (c change) places() []place {
	var places []place
	for _, agent := range c.Agents.Where(c.returning) {
		before := len(places)
		if agent.Directory == "" {
			for _, s := range c.Sessions.Where(func(s store.Session) bool { return s.Agent == agent.ID && s.Parent == "" }) {
				places = append(places, place{agent.ID, s.Directory})
			}
		}
		if len(places) == before {
			places = append(places, place{agent.ID, agent.Directory})
		}
	}
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.Directory, b.Directory), cmp.Compare(a.Agent, b.Agent))
	})
	return slices.Compact(places)
}

// placesAnywhere is a folder in each OpenCode that serves every folder.
func (c change) placesAnywhere(directory string) (places []place) {
	for _, agent := range c.Agents.Where(func(a state.Agent) bool { return a.Directory == "" && c.returning(a) }) {
		places = append(places, place{agent.ID, directory})
	}
	return places
}

// sessionIn is the session that was last chosen in a place, if any.
func (c change) sessionIn(p place) (store.Session, bool) {
	return c.lastChosen(func(s store.Session) bool {
		return s.Agent == p.Agent && s.Directory == p.Directory && s.State != state.Gone
	})
}

// placesFor lists where a task may run. One place settles it, and none makes it wait.
func (c change) placesFor(task *store.Task) []place {
	all := c.places()
	in := func(directory string) []place {
		there := slices.DeleteFunc(slices.Clone(all), func(p place) bool { return p.Directory != directory })
		if len(there) == 0 && directory != "" {
			return c.placesAnywhere(directory)
		}
		return there
	}
	if _, alive := c.Agents.Get(task.Agent); alive {
		return []place{{task.Agent, task.Directory}}
	}
	s, known := c.Sessions.Get(task.Session)
	if task.Session == "" {
		s, known = c.lastChosen(func(s store.Session) bool { return task.Directory == "" || s.Directory == task.Directory })
	}
	switch {
	case known && s.State != state.Gone:
		// Its owner may be at work in it, even if not connected.
		task.Session = s.ID
		return []place{{s.Agent, s.Directory}}
	case task.Directory != "":
		// It names a project, and runs in no other. OpenCodes in one folder share their sessions.
		return in(task.Directory)
	case len(in(s.Directory)) > 0:
		return in(s.Directory)
	default:
		return all
	}
}

// placeTasks finds each waiting task its OpenCode, or tells the chat why not.
func (c change) placeTasks() {
	for _, task := range c.queuedTasks(func(task store.Task) bool { return task.Stage == stageUnplaced || task.Stage == stagePlaced }) {
		if task.Stage == stageUnplaced {
			aimed := task
			switch places := c.placesFor(&aimed); {
			case len(places) == 0:
			case c.behindNew(task):
				continue
			case len(places) == 1:
				task = aimed
				task.Stage, task.Agent, task.Directory = stagePlaced, places[0].Agent, places[0].Directory
				c.Tasks.Put(task.ID, task)
				c.chooseFor(task)
			default:
				c.askWhere(task, places)
				continue
			}
		}
		if agent, known := c.Agents.Get(task.Agent); !known || !c.returning(agent) {
			c.cannotStart(task)
		}
	}
}

// behindNew reports whether a task is for the current session, which an earlier "/kiro new" is about to replace.
func (c change) behindNew(task store.Task) bool {
	return task.Session == "" && c.Tasks.Any(func(earlier store.Task) bool {
		return earlier.Kind == taskNew && earlier.Stage == stagePlaced && earlier.Seq < task.Seq &&
			(task.Directory == "" || task.Directory == earlier.Directory)
	})
}

// chooseFor makes the session of a person's task current as soon as it is
// known, so that the next message follows it however long OpenCode takes.
func (c change) chooseFor(task store.Task) {
	if s, known := c.Sessions.Get(task.Session); known && task.User != 0 && (task.Kind == taskPrompt || task.Kind == taskCommand) {
		c.choose(s)
	}
}

func (c change) cannotStart(task store.Task) {
	switch {
	case task.Kind == taskCommand:
		c.Tasks.Delete(task.ID)
		c.reply(task.From, "", words.NoOpenCode.HTML(c.settings.Lang)+"\n\n"+words.Help.HTML(c.settings.Lang))
	case !isWork(task):
		c.Tasks.Delete(task.ID)
		c.say(task.From, words.NoOpenCode)
	case !task.Told:
		task.Told = true
		c.Tasks.Put(task.ID, task)
		c.say(task.From, words.TaskWaits)
	}
}
