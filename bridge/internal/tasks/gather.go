package tasks

import (
	"slices"
	"time"
	"unicode/utf16"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/store"
)

const (
	// Telegram's apps cut a long text into messages of between half their
	// limit and all of it, which come within gatherWithin of each other.
	textLimit    = 4096
	gatherWithin = 2 * time.Second
)

// AddPart is Add for a chat message, which may be one part of a long text or of an album.
func AddPart(tx *change.Tx, part store.Task) {
	task := part
	for _, first := range tx.Tasks.Where(func(t store.Task) bool { return t.Stage == stageGathering && t.User == part.User }) {
		if first.From.Address != part.From.Address || first.Album != part.Album || part.From.At.Sub(first.From.At) > gatherWithin {
			Gathered(tx, first.ID)
			continue
		}
		if first.Tail < textLimit && first.Text != "" && part.Text != "" {
			first.Text += "\n" // The app cut at white space, and dropped it.
		}
		task = first
		task.Text, task.Files, task.From.At = first.Text+part.Text, slices.Concat(first.Files, part.Files), part.From.At
	}
	task.Tail, task.Stage = len(utf16.Encode([]rune(part.Text))), stageUnplaced
	if task.Album != "" || task.Tail >= textLimit/2-100 {
		task.Stage = stageGathering
	}
	Add(tx, task)
}

// Gathered sends a task on its way once no more parts can come.
func Gathered(tx *change.Tx, id string) {
	if task, _ := tx.Tasks.Get(id); task.Stage == stageGathering {
		task.Stage = stageUnplaced
		tx.Tasks.Put(id, task)
		Route(tx)
	}
}
