package chat

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/handout"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const kindFile = "file"

// NamedFiles is what the buttons about some files stand for, since a button holds only 64 bytes.
type NamedFiles struct {
	state.ProjectFiles
	Session string `json:"session,omitempty"`
}

// Files has each NamedFiles by its id.
var Files = store.Note[NamedFiles]{Name: "files", Life: 30 * 24 * time.Hour}

func nameFiles(tx *change.Tx, session string, files state.ProjectFiles) *state.ProjectFiles {
	files.ID = shortid.New() + shortid.New()
	Files.Put(tx.Tx, NamedFiles{files, session}, files.ID)
	return &files
}

// SendFile queues a file of a project, which the Courier reads or refuses as it leaves.
func SendFile(tx *change.Tx, to store.Posted, session, directory, path string, agreed bool) {
	file := nameFiles(tx, session, state.ProjectFiles{Directory: directory, Paths: []string{path}, Agreed: agreed})
	s := store.Session{Session: state.Session{ID: session, Directory: directory}}
	post(tx, about(s, kindFile, state.ClassOutcome, to), state.Message{
		HTML: HTML(tx, words.FileCaption, path, state.Project(directory)), Fetch: file, ReplyTo: to.Message, Silent: true,
	})
}

// offerFiles has the message that ends a text offer the files that the text names.
func offerFiles(tx *change.Tx, s store.Session, text string, parts []state.Message) []state.Message {
	last := len(parts) - 1
	if parts[last].File != nil && last > 0 {
		last--
	}
	if names := handout.Names(text); len(names) > 0 && s.Directory != "" && tx.HasChat() {
		parts[last].Offer = nameFiles(tx, s.ID, state.ProjectFiles{Directory: s.Directory, Paths: names})
	}
	return parts
}
