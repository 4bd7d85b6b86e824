package state

import "time"

// Workspace is a project in which OpenCode may be started from afar: one that
// KiroHook has seen, or a child of a folder in the setting projects.
type Workspace struct {
	Name      string `json:"name"`
	Directory string `json:"directory"`
	// Running says that an OpenCode works there, and Starting that one is being started.
	Running  bool `json:"running"`
	Starting bool `json:"starting,omitempty"`
	// Current marks the project that takes the chat's next task.
	Current bool `json:"current,omitempty"`
	// Used is when OpenCode was last seen there, or zero.
	Used time.Time `json:"used,omitzero"`
}
