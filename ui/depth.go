package ui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// A part is one of the things that a session in depth shows.
type part int

const (
	transcriptPart part = iota
	diffPart
	toDoPart
	parts
)

// From this width on, a session's facts, to-dos and files stand beside its transcript.
const sidebarFrom = 100

// depth is one session, opened. It stays open while a request or a sheet is in front of it.
type depth struct {
	session    string
	part       part
	transcript transcript
	changes    changes
	toDos      pager
}

// inDepth is the open session if it is what the screen shows, or nil.
func (m *model) inDepth() *depth {
	if m.focus != m.sessions || m.sheet != noSheet {
		return nil
	}
	// A click on another session, from another tab, closes the one that was open.
	if p := m.sessions; p.opened != nil && p.opened.session != p.selected() {
		p.opened = nil
	}
	return m.sessions.opened
}

func (m *model) openSession(string) tea.Cmd {
	if p := m.sessions; len(p.nodes) > 0 && p.opened == nil {
		p.opened = &depth{session: p.selected()}
		p.opened.transcript.follows = true
	}
	return nil
}

func (d *depth) pager() *pager {
	return [parts]*pager{&d.transcript.pager, &d.changes.pager, &d.toDos}[d.part]
}

func (d *depth) load(m *model) tea.Cmd {
	s := m.sessions.nodes[m.sessions.at].Session
	if d.part != transcriptPart {
		return d.changes.load(m, s)
	}
	// The files wait for the first page, since OpenCode answers one call at a time.
	if read := d.transcript.load(m, s); read != nil || !d.transcript.read {
		return read
	}
	return d.changes.load(m, s)
}

// depthFrame is the open session's whole screen.
func (m *model) depthFrame(d *depth, area image.Rectangle, c *clock) []line {
	n, side, main := m.sessions.nodes[m.sessions.at], area, area
	wide := area.Dx() >= sidebarFrom
	if wide {
		side.Max.X = min(area.Dx()*3/10, 48)
		main.Min.X = side.Max.X
	}
	d.changes.filesShown, d.changes.patchShown = false, false
	defer d.changes.wake(n.Session, c)
	width := side.Dx() - 4
	text := m.partBox(d, n.Session, c)
	files := d.changes.filesBox(n.Session, side.Dx(), d.part == diffPart, func() { d.part = diffPart })
	facts := slices.Concat([]line{sessionFacts(n.Session, width)}, m.sessions.notes(n, true, width))
	if !wide {
		if d.part == transcriptPart && n.ToDos.AnyOpen() {
			facts = append(facts, toDoRows(n.ToDos.List(), max(area.Dy()/10, 1))...)
		}
		head := linesBox(sessionHeading(n.Session), sessionStanding(n.Session, c), facts)
		if d.part != diffPart || len(d.changes.ids) < 2 {
			files.need = 0
		}
		share(area.Dy()-1, 1, text, grant{text, 3}, grant{head, max(area.Dy()/5, 1)}, grant{files, area.Dy() / 5})
		return m.stack(area, true, head, files, text)
	}

	head := linesBox(sessionProject(n.Session), sessionStanding(n.Session, c), m.sessions.about(n, width, c))
	list := toDoLines(n.ToDos.List(), width)
	toDos := &box{need: len(list), border: theme.Border, click: func(int) { d.part = toDoPart }}
	toDos.draw = func(_, height int) (title, aside line, body []line) {
		if len(list) > height {
			list = toDoRows(n.ToDos.List(), height)
		}
		return say(theme.Strong, tr("To-dos")), faint(toDoCount(n.ToDos)), indented(list)
	}
	if d.part == toDoPart {
		toDos.need = 0
	}
	share(side.Dy(), 2, files, grant{head, 4}, grant{files, 3}, grant{toDos, 5}, grant{head, all}, grant{toDos, side.Dy() / 3}, grant{files, all}, grant{toDos, all})
	text.rows = main.Dy() - 2
	return beside(m.stack(side, false, head, toDos, files), m.stack(main, false, text))
}

func linesBox(title, aside line, lines []line) *box {
	return &box{need: len(lines), border: theme.Border, draw: func(int, int) (line, line, []line) { return title, aside, indented(lines) }}
}

// partBox shows the chosen part, under the names of all three.
func (m *model) partBox(d *depth, s *state.Session, c *clock) *box {
	b := &box{need: all, border: theme.Accent, wheel: func(step int) { d.scroll(3 * step) }}
	b.draw = func(width, height int) (title, aside line, body []line) {
		for p, name := range [parts]string{tr("Transcript"), tr("Diff"), tr("To-dos")} {
			role := theme.Faint
			if part(p) == d.part {
				role = theme.AccentBadge
			}
			title = join(title, say(role, " "+name+" "))
		}
		switch width -= 2; d.part {
		case transcriptPart:
			aside, body = d.transcript.lines(width, height, s, c)
		case diffPart:
			aside, body = d.changes.lines(width, height, s)
		default:
			d.toDos.blocks = nil
			for _, t := range s.ToDos.List() {
				d.toDos.blocks = append(d.toDos.blocks, &block{text: t.Text, draw: func(reading) []line { return toDoLines([]state.ToDo{t}, width) }})
			}
			if aside, body = faint(toDoCount(s.ToDos)), d.toDos.view(width, height); len(body) == 0 {
				body = prose(theme.Faint, tr("The agent keeps no to-do list here."), width)
			}
		}
		if query := d.pager().how.query; query != "" {
			title = join(title, say(theme.Warning, " /"+firstLine(query)))
		}
		if title.width()+aside.width()+7 > width+2 {
			aside = nil
		}
		return title, aside, indented(body)
	}
	return b
}

// scroll moves by rows, or for all of them to either end. It ends a search that is under way, and lets a failed page be tried again.
func (d *depth) scroll(rows int) {
	p, t := d.pager(), &d.transcript
	t.searching = nil
	t.retry()
	switch {
	case rows >= all:
		p.follows, p.onFound = true, false
	case rows > -all:
		p.scroll(rows)
	case d.part == transcriptPart && t.older != "" && !t.cutOff:
		t.searching = &search{from: spot{block: -1}, step: -1, toStart: true}
	default:
		p.top, p.follows = spot{}, false
	}
}

// whenOpen makes an action of something that only an open session can do. A key that was held may count after it has closed.
func whenOpen(do func(*model, *depth)) action {
	return func(m *model, _ string) tea.Cmd {
		if d := m.inDepth(); d != nil {
			do(m, d)
		}
		return nil
	}
}

func partBy(step part) action {
	return whenOpen(func(_ *model, d *depth) { d.part = (d.part + step + parts) % parts })
}

func unfold(_ *model, d *depth) {
	t := &d.transcript
	t.how.unfolded, t.onFound, t.top.row = !t.how.unfolded, false, 0
}

// jumpBy goes to the next match. With no search it goes to the next task, or in the diff to the next file.
func jumpBy(step int) action {
	return whenOpen(func(m *model, d *depth) { d.jump(m, step) })
}

func (d *depth) jump(m *model, step int) {
	switch p := d.pager(); {
	case d.part == diffPart && p.how.query == "":
		d.changes.move(step)
	case d.part == transcriptPart:
		d.transcript.searching = &search{from: p.origin(step), step: step}
		d.transcript.retry()
		d.transcript.resume(m)
	default:
		if _, found := p.seek(p.origin(step), step); !found {
			m.tellNoMore(p.how.query, step)
		}
	}
}

func (m *model) tellNoMore(query string, step int) {
	switch {
	case query == "":
	case step < 0:
		m.tell(theme.Faint, tr("No match for %s above.", firstLine(query)))
	default:
		m.tell(theme.Faint, tr("No match for %s below.", firstLine(query)))
	}
}

// searchPart looks upwards in a transcript, which is read from its end, and downwards in anything else.
func searchPart(m *model, d *depth) {
	m.prompt = &prompt{label: tr("Search"), care: deliberate, submit: func(text string) tea.Cmd {
		p, step := d.pager(), 1
		if d.part == transcriptPart {
			step = -1
		}
		if p.how.query, p.onFound = strings.ToLower(text), false; text != "" {
			d.jump(m, step)
		}
		return nil
	}}
}

// back ends a search, and reports whether there was one.
func (d *depth) back() bool {
	p := d.pager()
	was := p.how.query != "" || d.transcript.searching != nil
	p.how.query, p.onFound, d.transcript.searching = "", false, nil
	return was
}

// hint is a key's word in the footer, which for some depends on what shows.
func (d *depth) hint(b binding) string {
	switch key, searches := b.Keys()[0], d.pager().how.query != ""; {
	case key == "tab":
		return [parts]string{tr("hint|diff"), tr("to-dos"), tr("transcript")}[d.part]
	case key == "e" && (d.part != transcriptPart || searches):
		return ""
	case (key == "[" || key == "]") && !searches && (d.part != diffPart || len(d.changes.ids) < 2):
		return ""
	}
	return b.hint
}
