package message

import (
	"slices"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// listedFiles is how many files of each kind a message names. If there are more, a file has them.
const listedFiles = 10

// A fileGroup is the files of an undo that share a fate. count includes those that are not listed.
type fileGroup struct {
	heading words.Phrase
	count   int
	files   []state.UndoFile
}

func fileGroups(u state.Undo) []fileGroup {
	only := func(removed bool) []state.UndoFile {
		return slices.DeleteFunc(slices.Clone(u.Files), func(file state.UndoFile) bool { return file.Removed != removed })
	}
	groups := []fileGroup{{words.UndoRestores, u.Written, only(false)}, {words.UndoRemoves, u.Removed, only(true)}, {words.UndoLeaves, u.Left, u.LeftAlone}}
	if u.Done {
		groups[0].heading, groups[1].heading = words.UndoRestored, words.UndoRemoved
	}
	return slices.DeleteFunc(groups, func(group fileGroup) bool { return group.count == 0 })
}

// undoWords are the sentences above and below the files of an undo or a redo. The one below may be empty.
func undoWords(u state.Undo, now time.Time) (head, foot state.Text) {
	name, ago := state.Project(u.Project), Duration(max(now.Sub(u.Ended), time.Second).Round(time.Second))
	switch {
	case u.Done && u.Redo:
		return words.RedoDone.Text(name, u.Count()), foot
	case u.Done:
		return words.UndoDone.Text(name, u.Count()), words.UndoThenRedo.Text()
	case u.Count() > 0 && u.Redo:
		return words.RedoAsks.Text(name, ago), foot
	case u.Count() > 0:
		return words.UndoAsks.Text(name, ago), words.UndoLimits.Text()
	case u.Undone && !u.Redo:
		return words.UndoAlready.Text(name), foot
	case u.Left > 0:
		return words.UndoAllLeft.Text(name), foot
	case u.Redo:
		return words.RedoNoFiles.Text(name), foot
	}
	return words.UndoNoFiles.Text(name), words.UndoLimits.Text()
}

// Undo lists the files of an undo or a redo, and asks if they are yet to be restored. The last message holds the buttons.
// With stale, the person has agreed to a list that no longer holds.
func (l Lang) Undo(u state.Undo, stale bool, now time.Time) (parts []state.Message) {
	head, foot := undoWords(u, now)
	texts := []string{"↩️ " + Line(head.In(string(l)), 300)}
	if stale {
		texts = slices.Insert(texts, 0, l.say(words.UndoNewList))
	}
	for _, group := range fileGroups(u) {
		text := l.say(group.heading, group.count)
		for _, file := range group.files[:min(len(group.files), listedFiles)] {
			if text += "\n• <code>" + Line(tail(file.Path, 70), 80) + "</code>"; file.Left.English != "" {
				text += " — " + Line(file.Left.In(string(l)), 60)
			}
		}
		if more := group.count - min(len(group.files), listedFiles); more > 0 {
			text += "\n" + l.say(words.StakeMoreRows, more)
		}
		texts = append(texts, text)
	}
	if !u.Done && max(u.Written, u.Removed, u.Left) > listedFiles {
		parts = append(parts, attach("files.txt", "", markup.Mask(Terminal(l).Undo(u, now))))
	}
	texts = append(texts, Line(foot.In(string(l)), 300), Footer{Project: state.Project(u.Project), Title: u.Title}.html())
	return append(parts, state.Message{HTML: paragraphs(texts...), Buttons: l.undoButtons(u), Silent: true})
}

// tail shortens a path from its start, since its end names the file.
func tail(path string, most int) string {
	if runes := []rune(path); len(runes) > most {
		return "…" + string(runes[len(runes)-most:])
	}
	return path
}

func (l Lang) undoButtons(u state.Undo) [][]state.Button {
	confirm := Press{Verb: Undo, ID: u.Turn, Step: u.Seal}.Button(l.say(words.UndoConfirmButton, u.Count()))
	if u.Redo {
		confirm = Press{Verb: Redo, ID: u.Turn, Step: u.Seal}.Button(l.say(words.RedoConfirmButton, u.Count()))
	}
	switch {
	case u.Count() > 0 && !u.Done:
		return [][]state.Button{{confirm, Press{Verb: Keep, ID: u.Turn}.Button(l.say(words.UndoKeepButton))}}
	case !u.Redo && (u.Done || u.Undone):
		return [][]state.Button{{Press{Verb: Redo, ID: u.Turn}.Button(l.say(words.RedoButton))}}
	}
	return nil
}

// WithUndo adds the button that undoes a turn to the last of some messages that is no file. An empty turn adds none.
func (l Lang) WithUndo(parts []state.Message, turn string) []state.Message {
	for i := range slices.Backward(parts) {
		if part := &parts[i]; turn != "" && part.File == nil {
			part.Buttons = append(part.Buttons, []state.Button{Press{Verb: Undo, ID: turn}.Button(l.say(words.UndoButton))})
			break
		}
	}
	return parts
}

// Undo lists the files of an undo or a redo.
func (t Terminal) Undo(u state.Undo, now time.Time) string {
	head, foot := undoWords(u, now)
	lines := []string{head.In(string(t))}
	if u.Title != "" && !u.Done {
		lines = append(lines, "  "+u.Title)
	}
	for _, group := range fileGroups(u) {
		lines = append(lines, t.say(group.heading, group.count))
		for _, file := range group.files {
			line := "  " + file.Path
			if file.Left.English != "" {
				line += "  (" + file.Left.In(string(t)) + ")"
			}
			lines = append(lines, line)
		}
		if more := group.count - len(group.files); more > 0 {
			lines = append(lines, "  "+t.say(words.StakeMoreRows, more))
		}
	}
	if foot.English != "" {
		lines = append(lines, foot.In(string(t)))
	}
	return terminalLines(lines...)
}

// UndoPrompt asks whether to go ahead.
func (t Terminal) UndoPrompt() string { return t.say(words.UndoPrompt) }

// UndoKept says that the person did not agree.
func (t Terminal) UndoKept() string { return terminalLines(t.say(words.UndoKept)) }

// Waived says that the level work may do without a checkpoint in a project.
func (t Terminal) Waived(gap state.Gap) string {
	return terminalLines(t.say(words.GapWaived, gap.Project))
}
