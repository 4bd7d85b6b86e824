package ui

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// undoer is a Client that can take a turn back.
type undoer interface {
	Undo(ctx context.Context, wish state.UndoWish) (state.Undo, error)
}

// listUndo shows the files of the last turn: in the selected session's project, or else in the newest of all.
func listUndo(redo bool) action {
	return func(m *model, _ string) tea.Cmd {
		client, can := m.client.(undoer)
		if !can || m.tooSmall() {
			m.tell(theme.Faint, "The files can't be shown here.")
			return nil
		}
		wish := state.UndoWish{Redo: redo}
		if s := m.steered(); s != nil && m.focus == m.sessions {
			wish.Directory = s.Directory
		}
		return m.wish(client, wish)
	}
}

func (m *model) wish(client undoer, wish state.UndoWish) tea.Cmd {
	return func() tea.Msg {
		u, err := client.Undo(m.ctx, wish)
		return effect(func(m *model) {
			switch {
			case err != nil:
				m.tell(theme.Danger, "Not done: "+err.Error())
			case m.prompt != nil || m.confirm != nil || m.sheet == levelSheet: // The person has gone on to something else.
				m.tell(theme.Faint, undoHeading(u))
			default:
				m.showUndo(client, u)
			}
		})
	}
}

func (m *model) showUndo(client undoer, u state.Undo) {
	m.show(m.focus)
	// The sheet takes the place of any request on the screen, which must not withdraw the question that follows.
	m.sheet, m.undo, m.shown = undoSheet, u, shown{}
	m.guard.change(m.now())
	if u.Done || u.Count() == 0 {
		return
	}
	verb := "undoes "
	if u.Redo {
		verb = "puts back "
	}
	m.ask("Enter "+verb+count(u.Count(), "file")+" in "+firstLine(state.Project(u.Project))+".",
		m.wish(client, state.UndoWish{Turn: u.Turn, Redo: u.Redo, Seal: u.Seal}))
}

func undoHeading(u state.Undo) string {
	switch {
	case u.Done && u.Redo:
		return "Put back: " + count(u.Count(), "file")
	case u.Done:
		return "Undone: " + count(u.Count(), "file")
	case u.Count() == 0 && u.Redo:
		return "Nothing to put back"
	case u.Count() == 0 && u.Undone:
		return "Undone already"
	case u.Count() == 0:
		return "Nothing to undo"
	case u.Redo:
		return "Put this turn back?"
	}
	return "Undo this turn?"
}

func undoDocument(u state.Undo, width int, c *clock) document {
	d := document{title: say(theme.Strong, undoHeading(u)), border: theme.Accent}
	d.add(field("project", folder(u.Project), width), field("session", u.Title, width), field("ended", c.date(u.Ended), width))
	var files, left []line
	for _, file := range u.Files {
		lead := say(theme.Good, "restore").fit(8)
		if file.Removed {
			lead = say(theme.Warning, "remove").fit(8)
		}
		files = append(files, code(lead, exact(theme.Text, file.Path), width)...)
	}
	for _, file := range u.LeftAlone {
		left = append(left, code(faint("leave").fit(8), join(exact(theme.Text, file.Path), faint("  "+file.Left.English)), width)...)
	}
	if more := u.Count() + u.Left - len(u.Files) - len(u.LeftAlone); more > 0 {
		files = append(files, faint(fmt.Sprint(theme.Ellipsis, " and ", more, " more")))
	}
	d.section(left, files)
	switch {
	case u.Redo:
	case u.Done || u.Undone:
		d.section(prose(theme.Faint, "U puts it back. The agent is told with its next task.", width))
	default:
		d.section(prose(theme.Faint, "Undo cannot take back commits, pushes, or anything outside the project.", width))
	}
	return d
}

// gapNote says why a folder's turns have no checkpoint, if they have none.
func gapNote(gaps []state.Gap, directory string) string {
	for _, gap := range gaps {
		switch text := "No undo here: " + gap.Why.English + "."; {
		case directory != gap.Project && (gap.Home || !strings.HasPrefix(directory, gap.Project+"/")):
		case gap.Home || gap.Waived:
			return text
		default:
			return text + " The level work allows no changes until you run `kirohook auto --without-undo` there."
		}
	}
	return ""
}
