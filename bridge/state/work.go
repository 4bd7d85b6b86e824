package state

import "slices"

// ToDoStatus is how far a to-do has come.
type ToDoStatus string

// The statuses, in OpenCode's words.
const (
	ToDoPending   ToDoStatus = "pending"
	ToDoRunning   ToDoStatus = "in_progress"
	ToDoCompleted ToDoStatus = "completed"
	ToDoCancelled ToDoStatus = "cancelled"
)

// ToDo is one line of the list that the agent keeps for itself.
type ToDo struct {
	Text   string     `json:"text"`
	Status ToDoStatus `json:"status"`
}

// Open reports whether it is still to be done.
func (t ToDo) Open() bool { return t.Status != ToDoCompleted && t.Status != ToDoCancelled }

// ToDos is a session's list, in the agent's order. Sessions share it, so it is replaced and never changed.
type ToDos []ToDo

// List returns the to-dos, and none for a nil list.
func (l *ToDos) List() []ToDo {
	if l == nil {
		return nil
	}
	return *l
}

// Count returns how many are completed, and how many there are without the cancelled ones.
func (l *ToDos) Count() (done, total int) {
	for _, t := range l.List() {
		if t.Status == ToDoCompleted {
			done++
		}
		if t.Status != ToDoCancelled {
			total++
		}
	}
	return done, total
}

// AnyOpen reports whether anything is still to be done.
func (l *ToDos) AnyOpen() bool { return slices.ContainsFunc(l.List(), ToDo.Open) }

// Context is how full a session's context is. It is zero until the model has answered once.
type Context struct {
	// Used counts the tokens of the model's last step, as OpenCode's own screen does.
	Used int64 `json:"used"`
	// Window is how many the model can hold, or 0 if OpenCode does not know.
	Window int64 `json:"window,omitempty"`
	// Compacted says that the session was compacted since. Only the next step tells the new size.
	Compacted bool `json:"compacted,omitempty"`
}

// Percent is the share of the window that is used, if both are known.
func (c Context) Percent() (percent int, known bool) {
	if c.Used <= 0 || c.Window <= 0 {
		return 0, false
	}
	return int((c.Used*100 + c.Window/2) / c.Window), true
}

// Plan is how to have a plan carried out that an agent has made: by a task in
// another Mode, or by one of OpenCode's slash commands with its Arguments.
type Plan struct {
	Mode      string `json:"mode,omitempty"`
	Command   string `json:"command,omitempty"`
	Arguments string `json:"arguments,omitempty"`
}
