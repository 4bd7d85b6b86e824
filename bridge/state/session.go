// Package state holds the plain values that every other part passes around.
// Their JSON form is what the database stores and the local API sends, so a
// field may be added but never renamed.
package state

import (
	"path/filepath"
	"time"
)

// SessionState says what a session is doing.
type SessionState string

// The states of a session.
const (
	Working  SessionState = "working"
	Waiting  SessionState = "waiting"
	Retrying SessionState = "retrying"
	Idle     SessionState = "idle"
	Failed   SessionState = "failed"
	Gone     SessionState = "gone"
)

// Session is one conversation in OpenCode. A subagent's has a Parent.
type Session struct {
	ID        string       `json:"id"`
	Title     string       `json:"title"`
	Directory string       `json:"directory"`
	State     SessionState `json:"state"`
	Parent    string       `json:"parent,omitempty"`
	// Agent is the ID of the OpenCode that owns the session.
	Agent string `json:"agent,omitempty"`
	// Current marks the session that takes the chat's next task.
	Current bool `json:"current,omitempty"`
	// Tool is the running tool and its subject, such as "bash: go test".
	Tool string `json:"tool,omitempty"`
	// Model is "provider/model". Mode is OpenCode's agent, such as "plan".
	Model string `json:"model,omitempty"`
	Mode  string `json:"mode,omitempty"`
	// Tokens and Cost, in dollars, are totals for the session.
	Tokens int64   `json:"tokens,omitempty"`
	Cost   float64 `json:"cost,omitempty"`
	// Context is how full the model's context is.
	Context Context `json:"context,omitzero"`
	// ToDos is the agent's own list, or nil if it keeps none.
	ToDos *ToDos `json:"todos,omitempty"`
	// Started is when the running or last turn began.
	Started time.Time `json:"started,omitzero"`
	Updated time.Time `json:"updated,omitzero"`
	// Problem is why the session is retrying or has failed.
	Problem string `json:"problem,omitempty"`
	// RetryAt is when a session that is retrying tries again, if OpenCode says.
	RetryAt time.Time `json:"retry_at,omitzero"`
}

// Busy reports whether work is under way.
func (s Session) Busy() bool {
	return s.State == Working || s.State == Waiting || s.State == Retrying
}

// Project is the name that people know a working folder by.
func Project(directory string) string {
	if directory == "" {
		return ""
	}
	return filepath.Base(directory)
}

// Agent describes one running OpenCode.
type Agent struct {
	// ID stays the same when the same OpenCode connects again.
	ID      string `json:"id"`
	Version string `json:"version"`
	PID     int    `json:"pid"`
	// Directory is empty for an OpenCode that serves every folder.
	Directory string `json:"directory,omitempty"`
	// Pane and Tmux are its TMUX_PANE and its tmux server's socket.
	Pane string `json:"pane,omitempty"`
	Tmux string `json:"tmux,omitempty"`
	// Warnings each name a cause and its fix: an unknown version, an old
	// plugin, permissions that never ask.
	Warnings []string `json:"warnings,omitempty"`
	// WarningTexts are the Warnings in every language, in the same order. An
	// older bridge leaves them out.
	WarningTexts []Text `json:"warning_texts,omitempty"`
	// Broken says that no call can reach it. A warning says why.
	Broken bool `json:"broken,omitempty"`
	// ApprovesAll says that it answers its own requests, as it does with --auto. A warning says so.
	ApprovesAll bool `json:"approves_all,omitempty"`
	// Tools are those that other plugins have added. They are not known of OpenCode 2.
	Tools *PluginTools `json:"tools,omitempty"`
	// Connected and Seen are filled in by the bridge.
	Connected bool      `json:"connected"`
	Seen      time.Time `json:"seen,omitzero"`
}

// PluginTools are the tools that plugins and the user's own files have added to an OpenCode.
type PluginTools struct {
	Names []string `json:"names,omitempty"`
	// Gates says that KiroHook's plugin there is new enough to hold their calls.
	Gates bool `json:"gates,omitempty"`
}

// Choice is a model, a mode or a slash command that OpenCode offers.
type Choice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Choices are all that OpenCode offers in one folder. A model's ID is
// "provider/model"; a command's has no slash.
type Choices struct {
	Models   []Choice `json:"models"`
	Modes    []Choice `json:"modes"`
	Commands []Choice `json:"commands"`
}
