package ui

import (
	"cmp"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

var levelOrder = [...]state.Level{state.LevelOff, state.LevelRead, state.LevelWork}

func levelMeaning(level state.Level) string {
	switch level {
	case state.LevelRead:
		return tr("Also what only reads.")
	case state.LevelWork:
		return tr("Also the project's edits, builds, tests and local git.")
	}
	return tr("Only what your own rules allow.")
}

// levelSpans are how long a switch may last, where 0 is no end.
var levelSpans = [...]time.Duration{0, 30 * time.Minute, 2 * time.Hour, 8 * time.Hour}

func spanLabel(span time.Duration) string { return cmp.Or(duration(span), tr("no end")) }

// A levelChoice is what the level's sheet shows. Only keys that are no part of
// typing move it, and it starts at what is in force, so stray keys raise nothing.
type levelChoice struct {
	level, span, place int
	// touched says that a key has chosen something. Until then Enter changes nothing.
	touched bool
	// places are the folders that can be chosen, after "" for all projects.
	places []string
	// until closes a forgotten sheet, as it does a confirm.
	until time.Time
}

func (m *model) openLevels(string) tea.Cmd {
	if m.tooSmall() || m.keeper() == nil {
		return nil
	}
	places := []string{""}
	add := func(dir string) {
		if !slices.Contains(places, dir) {
			places = append(places, dir)
		}
	}
	for _, s := range m.status.Auto.Projects {
		add(s.Project)
	}
	for _, s := range m.status.Sessions {
		if s.Parent == "" && s.State != state.Gone {
			add(s.Directory)
		}
	}
	for _, agent := range m.status.Agents {
		add(agent.Directory)
	}
	m.show(m.focus)
	m.sheet, m.levels = levelSheet, levelChoice{level: max(slices.Index(levelOrder[:], m.status.Auto.Level), 0), places: places}
	m.levels.until = m.now().Round(0).Add(confirmTime)
	return nil
}

// keepLevels closes the sheet at any key that is not its own.
func (m *model) keepLevels(pressed binding, now time.Time) {
	if pressed.scope == inLevel {
		m.levels.until = now.Round(0).Add(confirmTime)
	} else if m.sheet == levelSheet {
		m.sheet = noSheet
	}
}

// step moves one of the choice's indexes by an arrow key, and stops at the ends.
func (l *levelChoice) step(index *int, length int, pressed string) {
	by := 1
	if pressed == "up" || pressed == "left" {
		by = -1
	}
	*index, l.touched = max(min(*index+by, length-1), 0), true
}

func (m *model) chooseLevel(pressed string) tea.Cmd {
	m.levels.step(&m.levels.level, len(levelOrder), pressed)
	return nil
}

func (m *model) chooseSpan(pressed string) tea.Cmd {
	m.levels.step(&m.levels.span, len(levelSpans), pressed)
	return nil
}

func (m *model) chooseProject(string) tea.Cmd {
	m.levels.place, m.levels.touched = (m.levels.place+1)%len(m.levels.places), true
	return nil
}

func (m *model) switchLevel(string) tea.Cmd {
	if m.sheet != levelSheet {
		return nil
	}
	m.sheet = noSheet
	choice, keeper := m.levels, m.keeper()
	if keeper == nil {
		return nil
	} else if !choice.touched {
		m.tell(theme.Faint, tr("The level is as it was."))
		return nil
	}
	change := state.AutoChange{Level: levelOrder[choice.level], Directory: choice.places[choice.place], For: levelSpans[choice.span]}
	return call(func() (string, error) {
		_, err := keeper.Auto(m.ctx, change)
		return tr("Switched to %s.", choice.summary()), err
	})
}

func (l *levelChoice) where() string { return cmp.Or(folder(l.places[l.place]), tr("all projects")) }

func (l *levelChoice) summary() string {
	text := tr("%s in %s", levelOrder[l.level], l.where())
	if l.span > 0 {
		text = tr("%s, for %s", text, spanLabel(levelSpans[l.span]))
	}
	return text
}

// question repeats the choice above the keys, where a small pane can't hide it.
func (l *levelChoice) question() string {
	if !l.touched {
		return ""
	}
	return tr("Enter switches to %s.", l.summary())
}

func (l *levelChoice) document(auto state.Auto, width int, c *clock) document {
	d := document{title: say(theme.Strong, tr("What goes ahead without asking")), border: theme.Accent, scrollKey: "wheel"}
	for i, level := range levelOrder {
		cursor, role := gap(1), theme.Faint
		if i == l.level {
			cursor, role = say(theme.Accent, theme.Cursor), theme.Text
		}
		name := say(theme.Strong, " "+string(level)).fit(7)
		rows := hang(join(gap(1), name), say(role, levelMeaning(level)), width)
		for j, row := range rows {
			if j == 0 {
				rows[j] = join(cursor, row[1:])
			} else {
				rows[j] = join(cursor, gap(7), row[1:])
			}
			if i == l.level {
				rows[j] = rows[j].fit(width).highlighted()
				d.focus = [2]int{len(d.lines), len(d.lines) + len(rows)}
			}
		}
		d.add(rows)
	}
	spans := faint(tr("for")).fit(7)
	for i, span := range levelSpans {
		role := theme.Faint
		if i == l.span {
			role = theme.AccentBadge
		}
		spans = join(spans, say(role, " "+spanLabel(span)+" "))
	}
	place := say(theme.AccentBadge, " "+l.where()+" ")
	if len(l.places) > 1 {
		place = join(place, faint(" tab"))
	}
	d.section([]line{spans}, hang(faint(tr("in")).fit(7), place, width))
	d.section(field(tr("field|now"), levelsInForce(auto, c), width))
	d.section(prose(theme.Faint, tr("KiroHook is no sandbox: an agent that may edit a test and run it can run anything."), width))
	return d
}

// levelsInForce has a line for each project with a level of its own, and one for the rest.
func levelsInForce(auto state.Auto, c *clock) string {
	var lines []string
	add := func(level state.Level, where string, until time.Time) {
		text := tr("%s in %s", level, where)
		if left := c.left(until); left != "" {
			text += " (" + left + ")"
		}
		lines = append(lines, text)
	}
	rest := tr("all projects")
	for _, s := range auto.Projects {
		add(s.Level, folder(s.Project), s.Until)
		rest = tr("all others")
	}
	add(auto.Level, rest, auto.Until)
	return strings.Join(lines, "\n")
}
