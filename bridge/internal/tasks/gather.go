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
	// fetchWithin is longer than a route tries to fetch a file.
	fetchWithin = 150 * time.Second
)

// Piece says how a chat message may belong with its neighbours.
type Piece struct {
	// Typed is its text as Telegram counts it, with no formatting and nothing quoted.
	Typed string
	// Forward says that its words are someone else's.
	Forward bool
	// Linger is how long the route may take to bring a message that was sent together with it.
	Linger time.Duration
}

// AddPart is Add for a chat message, which may be one part of a long text, of an
// album, or of a comment and the forwards that it is about.
func AddPart(tx *change.Tx, part store.Task, piece Piece) {
	task, joins := continued(tx, part, piece.Forward)
	for _, other := range gathering(tx, part.User) {
		if other.ID != task.ID {
			Gathered(tx, other.ID)
		}
	}
	if joins {
		task.Text += seam(task, part, piece.Forward) + part.Text
		task.Files, task.From.At, task.Album = slices.Concat(task.Files, part.Files), part.From.At, part.Album
	} else {
		task = part
	}
	task.Parts = append(slices.Clone(task.Parts), store.Part{Message: part.From.Message, Text: part.Text, Forward: piece.Forward})
	task.Tail, task.Stage = len(utf16.Encode([]rune(piece.Typed))), stageUnplaced
	wait := piece.Linger
	if task.Album != "" || piece.Forward || wasCut(task) {
		wait = max(wait, gatherWithin)
	}
	if wait > 0 {
		task.Stage = stageGathering
	}
	if id := Add(tx, task); wait > 0 {
		GatherAlarm.Set(tx, id, wait)
	}
}

func gathering(tx *change.Tx, user int64) []store.Task {
	return inOrder(tx, func(task store.Task) bool { return task.Stage == stageGathering && task.User == user })
}

func wasCut(task store.Task) bool { return task.Tail >= textLimit/2-100 }

// continued finds the task that a message carries on.
func continued(tx *change.Tx, part store.Task, forward bool) (store.Task, bool) {
	for _, task := range gathering(tx, part.User) {
		onlyForwards := len(task.Parts) > 0 && !slices.ContainsFunc(task.Parts, func(p store.Part) bool { return !p.Forward })
		switch {
		case task.From.Address != part.From.Address:
		case part.Album != "" && part.Album == task.Album:
			return task, true
		case part.From.At.Sub(task.From.At) > gatherWithin:
		case part.Session != "" && part.Session != task.Session: // It is a reply, and goes elsewhere.
		case forward, onlyForwards, part.Album == "" && task.Album == "" && wasCut(task) && !endsInForward(task):
			return task, true
		}
	}
	return store.Task{}, false
}

func endsInForward(task store.Task) bool {
	return len(task.Parts) > 0 && task.Parts[len(task.Parts)-1].Forward
}

// seam is what stands between a task's text and its next part.
func seam(task, part store.Task, forward bool) string {
	switch {
	case task.Text == "" || part.Text == "":
		return ""
	case forward || endsInForward(task):
		return "\n\n"
	case task.Tail < textLimit:
		return "\n" // The app cut at white space, and dropped it.
	}
	return ""
}

// Continues reports whether a message carries on a task that is being gathered.
func Continues(tx *change.Tx, part store.Task, forward bool) bool {
	_, joins := continued(tx, part, forward)
	return joins
}

// AwaitPart keeps the task that a message carries on from starting while the message's file is fetched.
func AwaitPart(tx *change.Tx, part store.Task, forward bool) {
	if task, joins := continued(tx, part, forward); joins {
		GatherAlarm.Set(tx, task.ID, fetchWithin)
	}
}

// MissPart ends the wait of AwaitPart, for a file that could not be fetched.
func MissPart(tx *change.Tx, user int64) {
	for _, task := range gathering(tx, user) {
		GatherAlarm.Set(tx, task.ID, gatherWithin)
	}
}

// Gathered sends a task on its way once no more parts can come.
func Gathered(tx *change.Tx, id string) {
	GatherAlarm.Clear(tx, id)
	if task, _ := tx.Tasks.Get(id); task.Stage == stageGathering {
		task.Stage = stageUnplaced
		tx.Tasks.Put(id, task)
		Route(tx)
	}
}

// EndGathering sends a person's task on its way now, so that what they do next comes after it.
func EndGathering(tx *change.Tx, user int64) {
	for _, task := range gathering(tx, user) {
		Gathered(tx, task.ID)
	}
}
