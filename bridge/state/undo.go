package state

import "time"

// UndoWish asks for a turn's files to be taken back, or put back.
type UndoWish struct {
	// Turn names the turn. Without it, the turn is the last one in the project of Directory,
	// or else in the project that had the last turn of all. For a Redo it is the last one there that was undone.
	Turn      string `json:"turn,omitempty"`
	Directory string `json:"directory,omitempty"`
	Redo      bool   `json:"redo,omitempty"`
	// Seal is that of the list which the person has agreed to. With none, the files are only listed.
	Seal int `json:"seal,omitempty"`
}

// Undo is what came of an UndoWish.
type Undo struct {
	UndoFiles
	Turn    string    `json:"turn"`
	Project string    `json:"project"`
	Title   string    `json:"title,omitempty"`
	Ended   time.Time `json:"ended"`
	Redo    bool      `json:"redo,omitempty"`
	// Done says that the files were restored. Otherwise they are those that would be.
	Done bool `json:"done,omitempty"`
}

// Gap is a project for which no checkpoint could be made.
type Gap struct {
	Project string `json:"project"`
	Why     Text   `json:"why"`
	// Home says that the folder is the home folder or above it, where no level allows changes.
	Home bool `json:"home,omitempty"`
	// Waived says that the person lets the level work make changes there all the same.
	Waived bool `json:"waived,omitempty"`
}

// Span is a stretch of time.
type Span struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to"`
}

// Holds reports whether a time is in the span, its ends included.
func (s Span) Holds(at time.Time) bool { return !at.Before(s.From) && !at.After(s.To) }

// MostListed bounds each list of an UndoFiles. The counts are whole.
const MostListed = 1000

// UndoFile is one file of an undo or a redo. A folder's path ends in a slash.
type UndoFile struct {
	Path string `json:"path"`
	// Removed says that the file goes. Otherwise it is written.
	Removed bool `json:"removed,omitempty"`
	// Left is why it is left alone, if it is.
	Left Text `json:"left,omitzero"`
}

// UndoFiles are the files of an undo or a redo.
type UndoFiles struct {
	Files     []UndoFile `json:"files,omitempty"`
	LeftAlone []UndoFile `json:"left_alone,omitempty"`
	Written   int        `json:"written"`
	Removed   int        `json:"removed"`
	Left      int        `json:"left"`
	// Undone says that some of the turn stands taken back.
	Undone bool `json:"undone,omitempty"`
	// Seal stands for the list of files, so that a person's yes counts only for the list that they saw.
	Seal int `json:"seal,omitempty"`
}

// Count is how many files are written or removed.
func (u UndoFiles) Count() int { return u.Written + u.Removed }

// Add counts a file, and lists it if there is room.
func (u *UndoFiles) Add(file UndoFile) {
	list := &u.Files
	switch {
	case file.Left.English != "":
		list = &u.LeftAlone
		u.Left++
	case file.Removed:
		u.Removed++
	default:
		u.Written++
	}
	if len(*list) < MostListed {
		*list = append(*list, file)
	}
}
