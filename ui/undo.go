package ui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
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
			m.tell(theme.Faint, tr("The files can't be shown here."))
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
	pressed := m.guard.lastKey
	return func() tea.Msg {
		u, err := client.Undo(m.ctx, wish)
		return effect(func(m *model) {
			switch {
			case err != nil:
				m.tell(theme.Danger, tr("Not done: %s", err))
			case wish.Turn == "" && !m.guard.lastKey.Equal(pressed): // The key that asked for the list began a word.
				m.tell(theme.Warning, tr("Ignored the key before: it must stand alone."))
			case m.engaged(): // The person has gone on to something else.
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
	project := firstLine(state.Project(u.Project))
	question := tr("Enter undoes %d files in %s.", u.Count(), project)
	if u.Redo {
		question = tr("Enter puts back %d files in %s.", u.Count(), project)
	}
	m.ask(question, m.wish(client, state.UndoWish{Turn: u.Turn, Redo: u.Redo, Seal: u.Seal}))
}

func undoHeading(u state.Undo) string {
	switch {
	case u.Done && u.Redo:
		return tr("Put back: %d files", u.Count())
	case u.Done:
		return tr("Undone: %d files", u.Count())
	case u.Count() == 0 && u.Redo:
		return tr("Nothing to put back")
	case u.Count() == 0 && u.Undone:
		return tr("Undone already")
	case u.Count() == 0:
		return tr("Nothing to undo")
	case u.Redo:
		return tr("Put this turn back?")
	}
	return tr("Undo this turn?")
}

func undoDocument(u state.Undo, width int, c *clock) document {
	d := document{title: say(theme.Strong, undoHeading(u)), border: theme.Accent}
	d.add(field(tr("project"), folder(u.Project), width), field(tr("session"), u.Title, width), field(tr("ended"), c.date(u.Ended), width))
	var files, left []line
	for _, file := range u.Files {
		lead := say(theme.Good, tr("restore")).fit(8)
		if file.Removed {
			lead = say(theme.Warning, tr("file|remove")).fit(8)
		}
		files = append(files, code(lead, exact(theme.Text, file.Path), width)...)
	}
	for _, file := range u.LeftAlone {
		left = append(left, code(faint(tr("leave")).fit(8), join(exact(theme.Text, file.Path), faint("  "+locale.Of(file.Left))), width)...)
	}
	if more := u.Count() + u.Left - len(u.Files) - len(u.LeftAlone); more > 0 {
		files = append(files, faint(tr("… and %d more", more)))
	}
	d.section(left, files)
	switch {
	case u.Redo:
	case u.Done || u.Undone:
		d.section(prose(theme.Faint, tr("U puts it back. The agent is told with its next task."), width))
	default:
		d.section(prose(theme.Faint, tr("Undo cannot take back commits, pushes, or anything outside the project."), width))
	}
	return d
}

// gapNote says why a folder's turns have no checkpoint, if they have none.
func gapNote(gaps []state.Gap, directory string) string {
	for _, gap := range gaps {
		switch text := tr("No undo here: %s.", gap.Why); {
		case directory != gap.Project && (gap.Home || !strings.HasPrefix(directory, gap.Project+"/")):
		case gap.Home || gap.Waived:
			return text
		default:
			return text + tr(" The level work allows no changes until you run `kirohook auto --without-undo` there.")
		}
	}
	return ""
}
