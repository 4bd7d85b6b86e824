package state

import "time"

// QueueState says what a task in the queue waits for.
type QueueState string

// The states of a task in the queue.
const (
	// InLine starts by itself, once its session is free and its OpenCode connected.
	InLine QueueState = "waiting"
	// Timed joins the line at a set time.
	Timed QueueState = "timed"
	// SetAside starts only if a person says so.
	SetAside QueueState = "paused"
	// OverBudget waits for the end of the pause that the day's budget caused.
	OverBudget QueueState = "budget"
)

// QueuedTask is a task that has not reached OpenCode yet.
type QueuedTask struct {
	ID string `json:"id"`
	// Session and Directory are empty while it is not known where the task will run.
	Session   string `json:"session"`
	Directory string `json:"directory,omitempty"`
	// Text is cut short after 4,000 characters.
	Text  string     `json:"text"`
	State QueueState `json:"state"`
	// At is when a Timed task joins the line.
	At time.Time `json:"at,omitzero"`
}
