package store

import (
	"time"

	"kirohook/bridge/state"
)

// Turn is one stretch of a root session's work, as undo knows it.
type Turn struct {
	ID      string `json:"id"`
	Seq     int64  `json:"seq"`
	Session string `json:"session"`
	Title   string `json:"title,omitempty"`
	// Folder is the session's. Project is empty until it has been looked up, and for a folder that is none.
	Folder  string    `json:"folder"`
	Project string    `json:"project,omitempty"`
	Stage   string    `json:"stage"`
	Began   time.Time `json:"began"`
	Ended   time.Time `json:"ended,omitzero"`
	// Recorded says that the project's files were recorded, on Branch, at the time At by the disk's clock.
	Recorded bool      `json:"recorded,omitempty"`
	Branch   string    `json:"branch,omitempty"`
	At       time.Time `json:"at,omitzero"`
	// Flaw says why the recording failed, if it did. Late says that the turn began unheard, and
	// Overtaken that OpenCode let a change go ahead before the files were recorded.
	Flaw      state.Text `json:"flaw,omitzero"`
	Late      bool       `json:"late,omitempty"`
	Overtaken bool       `json:"overtaken,omitempty"`
	// Saves are the requests for which files were saved. Active has the times at which the agent's calls
	// ran. Both are kept only until the turn's changes are recorded.
	Saves  []string     `json:"saves,omitempty"`
	Active []state.Span `json:"active,omitempty"`
	// Touched says that a call has run which may have changed files.
	Touched bool `json:"touched,omitempty"`
	// Wishes came from the chat, and are yet to be carried out.
	Wishes []Wish `json:"wishes,omitempty"`
	// Undone orders the turns that stand taken back. Untold is what the agent is yet to hear of that.
	Undone time.Time `json:"undone,omitzero"`
	Untold string    `json:"untold,omitempty"`
}

// Whole reports whether nothing is known to be wrong with the turn's checkpoint.
func (t Turn) Whole() bool { return t.Flaw.English == "" && !t.Late && !t.Overtaken }

// Wish is an undo or a redo from the chat, with the message that asked for it.
type Wish struct {
	Redo bool   `json:"redo,omitempty"`
	Seal int    `json:"seal,omitempty"`
	From Posted `json:"from"`
}
