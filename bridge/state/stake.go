package state

// Stake is what a command would destroy, publish or run, as a look at the disk found it.
type Stake struct {
	Removes    Files `json:"removes,omitzero"`
	Overwrites Files `json:"overwrites,omitzero"`
	// Discards are the files whose uncommitted changes git would throw away.
	Discards Files     `json:"discards,omitzero"`
	Commits  []Commits `json:"commits,omitempty"`
	Scripts  []Script  `json:"scripts,omitempty"`
	// AtLeast says that there may be more, since a part of the command is not known or the look was Cut short.
	AtLeast bool `json:"at_least,omitempty"`
	Cut     bool `json:"cut,omitempty"`
	// Undo says whether undo could take it back. It is empty if the command loses nothing, or if that was not asked.
	Undo Undoable `json:"undo,omitempty"`
	// Lines say all this to a person.
	Lines []StakeLine `json:"lines,omitempty"`
}

// Undoable says whether undo could take a command back.
type Undoable string

// The answers. UndoIfFits was not known in time, so the request is asked again if its files cannot be saved.
const (
	UndoYes    Undoable = "yes"
	UndoNo     Undoable = "no"
	UndoIfFits Undoable = "if_fits"
)

// Files counts some files, and how git stands to them. A file of which git did not tell is only in Count.
type Files struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
	// Committed files are as git has them, and Changed ones are tracked and have uncommitted changes.
	Committed int `json:"committed,omitempty"`
	Changed   int `json:"changed,omitempty"`
	Ignored   int `json:"ignored,omitempty"`
	Untracked int `json:"untracked,omitempty"`
	// Outside are in no repository, or in one that is removed with them.
	Outside int `json:"outside,omitempty"`
	// Repositories counts the Git repositories among them.
	Repositories int `json:"repositories,omitempty"`
}

// Fate is what a command does with some commits.
type Fate string

// The fates.
const (
	Pushed Fate = "pushed"
	// Dropped commits are taken from a remote's branch, as of the last fetch.
	Dropped Fate = "dropped"
	// Lost commits are left on no branch, tag or remote, or are dropped stashes.
	Lost Fate = "lost"
)

// Commits are the commits of one branch that share a fate.
type Commits struct {
	Fate Fate `json:"fate"`
	// Ref is a name such as "main", "origin/main" or "stash@{0}".
	Ref   string `json:"ref"`
	Count int    `json:"count"`
	// Subjects are those of the newest few.
	Subjects []string `json:"subjects,omitempty"`
}

// Script is shell text that a command runs by a name, such as "npm test".
type Script struct {
	Name string `json:"name"`
	Risk string `json:"risk"`
	// Sum changes when its text does.
	Sum uint32 `json:"sum"`
}

// StakeLine is one sentence about a stake, with some of the files, commits or lines of script that it is about.
type StakeLine struct {
	Text  Text     `json:"text"`
	Items []string `json:"items,omitempty"`
	// More counts the items that are left out.
	More int `json:"more,omitempty"`
	// Grave says that something would be gone of which git has no copy, or that a script is a high risk.
	Grave bool `json:"grave,omitempty"`
}
