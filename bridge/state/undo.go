package state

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
