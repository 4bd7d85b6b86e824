package state

// Status is all that the dashboard shows at one moment. No list is nil.
type Status struct {
	// Version is the running bridge's.
	Version string `json:"version"`
	// Sessions come newest first, and Pending oldest first.
	Sessions []Session `json:"sessions"`
	Pending  []Request `json:"pending"`
	// Deliveries, outgoing, and Received are the recent ones, newest first.
	Deliveries []Delivery `json:"deliveries"`
	Received   []Delivery `json:"received"`
	Agents     []Agent    `json:"agents"`
	Links      []Link     `json:"links"`
	// Settled changes whenever the history does.
	Settled int64 `json:"settled"`
	// Tasks counts those that have not reached OpenCode yet.
	Tasks int `json:"tasks"`
	// Queue has those of them that a person gave, in order. It is nil from an older bridge.
	Queue []QueuedTask `json:"queue"`
	Muted bool         `json:"muted"`
	// Auto is zero from an older bridge.
	Auto Auto `json:"auto,omitzero"`
	// Gaps are the projects that have no checkpoint.
	Gaps []Gap `json:"no_checkpoint,omitempty"`
	// Pauses are the watchdog's, oldest first. SpentToday is in dollars.
	Pauses     []Pause `json:"pauses"`
	SpentToday float64 `json:"spent_today"`
}

// Summary is the little that a status line needs.
type Summary struct {
	Waiting int `json:"waiting"`
	High    int `json:"high"`
	Working int `json:"working"`
	// Trouble counts links that are down, and one more while failed deliveries wait for a person.
	Trouble int `json:"trouble"`
	// Paused counts the watchdog's pauses.
	Paused int `json:"paused,omitempty"`
	// Auto is the highest level in force in any project, and is left out for off.
	Auto Level `json:"auto,omitempty"`
}

// Task is text for OpenCode from the keyboard, a command or an ACP client.
type Task struct {
	Text  string `json:"text"`
	Files []File `json:"files,omitempty"`
	// With no Session, Directory chooses the OpenCode and its current session.
	Session   string `json:"session,omitempty"`
	Directory string `json:"directory,omitempty"`
	// An empty Model or Mode keeps what the session had.
	Model string `json:"model,omitempty"`
	Mode  string `json:"mode,omitempty"`
	// Steer puts the text into the running turn. Any other task waits until its session is free.
	Steer bool `json:"steer,omitempty"`
	// IfFree keeps the task out of the queue: if its session is not free, it is not taken.
	IfFree bool `json:"if_free,omitempty"`
}

// Sent says where a task went.
type Sent struct {
	Session Session `json:"session"`
	// Queued says that it waits behind a running turn. Task is then its id in the queue.
	Queued bool   `json:"queued"`
	Task   string `json:"task,omitempty"`
	// Steered says that it went into the running turn.
	Steered bool `json:"steered,omitempty"`
	// Busy says that a task with IfFree was not taken.
	Busy bool `json:"busy,omitempty"`
}
