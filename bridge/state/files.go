package state

// ProjectFiles names files of a project. The disk is read only as the message
// that carries it leaves, so no file's content is stored.
type ProjectFiles struct {
	// ID is what the message's buttons call these files.
	ID string `json:"id"`
	// Directory is the session's folder, in which relative paths start.
	Directory string   `json:"directory"`
	Paths     []string `json:"paths"`
	// Agreed says that the person wants a file although git ignores it.
	Agreed bool `json:"agreed,omitempty"`
}
