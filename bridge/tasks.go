package bridge

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"
	"unicode/utf16"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The kinds and stages of a task. They are stored, so their text never changes.
const (
	taskPrompt  = "prompt"
	taskCommand = "command"
	taskNew     = "new"
	taskStop    = "stop"
	taskDiff    = "diff"
	// These three show a menu.
	taskModel    = "model"
	taskMode     = "agent"
	taskCommands = "commands"

	// stageGathering waits for more parts of the same message.
	stageGathering = "gathering"
	// stageUnplaced waits for an OpenCode, and stagePlaced has one.
	stageUnplaced = "unplaced"
	stagePlaced   = "placed"
	// stageAsking waits for the person to say where, or whether, it should run.
	stageAsking = "asking"
)

const (
	mostTasks = 100
	// mostFileBytes bounds the attachments of all tasks that wait.
	mostFileBytes = 64 << 20
	// staleAfter is the age past which a task asks before it runs.
	staleAfter = 15 * time.Minute
	// keptTask is how long a task that never started is kept.
	keptTask = 7 * 24 * time.Hour

	// Telegram's apps cut a long text into messages of between half their
	// limit and all of it, which come within gatherWithin of each other.
	textLimit    = 4096
	gatherWithin = 2 * time.Second
)

// taskFrom is a task for the session that a message replies to, or for its topic's project.
func (c change) taskFrom(in state.Inbound, kind, text string) store.Task {
	task := store.Task{Kind: kind, Stage: stageUnplaced, From: posted(in), User: in.User, Wanted: in.Sent}
	task.Text, task.Files = text, in.Files
	on, _ := subjectOf.Get(c.Tx, in.From.Chat, in.ReplyTo)
	if s, known := c.Sessions.Get(on.Session); known {
		task.Session, task.Directory = s.ID, s.Directory
	} else if on.Directory != "" {
		task.Directory = on.Directory
	} else if in.From.Topic != 0 {
		task.Directory = outbox.Directory(c.Tx, in.From)
	}
	return task
}

// addPrompt makes a message a task, or the next part of one.
func (c change) addPrompt(in state.Inbound) {
	task := c.taskFrom(in, taskPrompt, in.Text)
	for _, first := range c.Tasks.Where(func(t store.Task) bool { return t.Stage == stageGathering && t.User == in.User }) {
		if first.From.Address != in.From || first.Album != in.Album || in.Sent.Sub(first.From.At) > gatherWithin {
			c.gathered(first.ID)
			continue
		}
		if first.Tail < textLimit && first.Text != "" && in.Text != "" {
			first.Text += "\n" // The app cut at white space, and dropped it.
		}
		task = first
		task.Text, task.Files, task.From.At = first.Text+in.Text, slices.Concat(first.Files, in.Files), in.Sent
	}
	task.Album, task.Tail, task.Stage = in.Album, len(utf16.Encode([]rune(in.Text))), stageUnplaced
	if in.Album != "" || task.Tail >= textLimit/2-100 {
		task.Stage = stageGathering
	}
	c.addTask(task)
}

// addTask stores a task, within the limits, and sends it on its way.
func (c change) addTask(task store.Task) {
	others := c.Tasks.Where(func(other store.Task) bool { return other.ID != task.ID })
	size := 0
	for _, t := range append(others, task) {
		for _, file := range t.Files {
			size += len(file.Data)
		}
	}
	switch {
	case len(others) >= mostTasks:
		c.say(task.From, words.TaskFull, len(others))
		return
	case size > mostFileBytes:
		c.say(task.From, words.TooHeavy, mostFileBytes>>20)
		return
	case task.ID == "":
		task.ID = message.ID(rand.Uint64()) + message.ID(rand.Uint64())
		for _, other := range others {
			task.Seq = max(task.Seq, other.Seq+1)
		}
	}
	c.Tasks.Put(task.ID, task)
	if task.Stage == stageGathering {
		c.setAlarm(alarmGather, task.ID, gatherWithin)
	}
	c.placeTasks()
}

func (c change) gathered(id string) {
	if task, ok := c.Tasks.Get(id); ok && task.Stage == stageGathering {
		task.Stage = stageUnplaced
		c.Tasks.Put(id, task)
		c.placeTasks()
	}
}

// queuedTasks lists the tasks that match, in the order that they came.
func (c change) queuedTasks(match func(store.Task) bool) []store.Task {
	tasks := c.Tasks.Where(match)
	slices.SortFunc(tasks, func(a, b store.Task) int { return cmp.Compare(a.Seq, b.Seq) })
	return tasks
}

// isWork tells a task that is worth keeping from one that only makes sense now.
func isWork(task store.Task) bool {
	return task.Kind == taskPrompt || task.Kind == taskNew && (task.Text != "" || len(task.Files) > 0)
}

func (c change) dropTask(task store.Task) {
	c.Tasks.Delete(task.ID)
	c.say(task.From, words.TaskGone, headline(task))
}

func headline(task store.Task) string {
	switch {
	case task.Kind == taskCommand:
		return "/" + task.Command + " " + task.Text
	case task.Text != "":
		return task.Text
	case len(task.Files) > 0:
		return task.Files[0].Name
	default:
		return "/kiro " + task.Kind
	}
}

func (c change) pruneTasks() {
	for _, task := range c.queuedTasks(func(task store.Task) bool { return c.Now.Sub(task.Wanted) > keptTask }) {
		c.dropTask(task)
	}
}
