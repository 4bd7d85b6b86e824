package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

const (
	// leastLive is the fewest rows in which a session's work is worth showing.
	leastLive = 4
	// From this width on, the to-dos stand beside the steps and not above them.
	besideWidth = 84
	// A session at rest shows only its last few steps, unless it is selected.
	restingSteps = 4
	mostReply    = 8
)

// liveBoard shows sessions at work, a box each. It reads the steps of those that the last frame showed.
type liveBoard struct {
	shown []*state.Session
	feeds fetched[state.Feeds]
}

func (b *liveBoard) load(m *model) tea.Cmd {
	reader, can := m.client.(workReader)
	if !can || len(b.shown) == 0 {
		return nil
	}
	var ids []string
	version, limit := fmt.Sprint(m.status.Settled, m.height), m.height
	for _, s := range b.shown {
		ids, version = append(ids, s.ID), fmt.Sprint(version, s.State, s.Updated.UnixNano())
	}
	return b.feeds.want(strings.Join(ids, " "), version, func() (state.Feeds, error) { return reader.Feeds(m.ctx, ids, limit) })
}

// liveBoxes are the boxes of the sessions that fit a height: the selected one, then those
// at work, then those that last were. Each box costs so many rows of border.
func (m *model) liveBoxes(width, height, borders int, c *clock) (boxes []*box) {
	p := m.sessions
	selected := func(i int) bool { return m.focus == p && i == p.at }
	var chosen []int
	if m.focus == p && len(p.nodes) > 0 {
		chosen = append(chosen, p.at)
	}
	for _, busy := range []bool{true, false} {
		// One that rests gets a box only if the others keep room to spare.
		each := leastLive + borders
		if !busy {
			each *= 2
		}
		for i, n := range p.nodes {
			if n.depth == 0 && n.Busy() == busy && n.State != state.Gone && !selected(i) && (len(chosen)+1)*each <= height {
				chosen = append(chosen, i)
			}
		}
	}
	slices.Sort(chosen)
	for _, i := range chosen {
		boxes = append(boxes, m.liveBox(i, selected(i), width, c))
	}
	return boxes
}

// liveGrants share rows among the live boxes in turn, up to a number each. The selected box is served first.
func liveGrants(boxes []*box, upTo int) (grants []grant) {
	if i := slices.IndexFunc(boxes, func(b *box) bool { return b.border == theme.Accent }); i >= 0 {
		grants = append(grants, grant{boxes[i], min(leastLive, upTo)})
	}
	for rows := min(2, upTo); rows <= upTo; rows++ {
		for _, b := range boxes {
			grants = append(grants, grant{b, rows})
		}
	}
	return grants
}

// spreadOut gives the rows that no content needs to the boxes that will fill them, evenly, so that they stand still as they do.
func spreadOut(boxes []*box) {
	growing := slices.DeleteFunc(slices.Clone(boxes), func(b *box) bool { return !b.grows || b.rows == 0 })
	if len(growing) == 0 {
		return
	}
	last := boxes[len(boxes)-1]
	spare := max(last.rows-last.need, 0)
	for last.rows -= spare; spare > 0; spare-- {
		slices.MinFunc(growing, func(a, b *box) int { return a.rows - b.rows }).rows++
	}
}

// work is what a live box has to show, before it is cut to its height.
type work struct {
	session *state.Session
	// notes are what is amiss, subagents the rows of those at work, and reply the last one.
	notes, subagents, reply []line
	toDos                   []state.ToDo
	steps                   []state.Step
}

func (m *model) liveBox(i int, selected bool, width int, c *clock) *box {
	p, inner := m.sessions, width-4
	n := p.nodes[i]
	w := work{session: n.Session, notes: p.notes(n, selected, inner), toDos: n.ToDos.List(), steps: m.live.feeds.value[n.ID]}
	if !n.Busy() && !selected {
		w.steps = w.steps[max(len(w.steps)-restingSteps, 0):]
		if !n.ToDos.AnyOpen() {
			w.toDos = nil
		}
	}
	if len(w.steps) == 0 && n.Tool != "" {
		// The step began before this bridge did, or the bridge is too old to keep any.
		tool, subject, _ := strings.Cut(n.Tool, ": ")
		w.steps = []state.Step{{Tool: tool, Subject: subject, Status: state.CallRunning}}
	}
	for _, child := range p.nodes[i+1:] {
		if child.depth <= n.depth {
			break
		} else if child.Busy() {
			k := sessionMark(child.State)
			w.subagents = append(w.subagents, join(faint("  "+theme.Child+" "), say(k.role, k.glyph+" "), plain(sessionTitle(child.Session)), faint("  "+firstLine(child.Tool))))
		}
	}
	if selected {
		w.reply = p.replyLines(n.Session, inner)
	}
	b := &box{need: w.need(inner), border: theme.Border, grows: n.Busy()}
	if selected {
		b.border = theme.Accent
	}
	b.draw = func(_, height int) (title, aside line, body []line) {
		m.live.shown = append(m.live.shown, n.Session)
		if body = indented(w.lines(inner, height, c)); m.onScreen() != nil {
			body = subdued(body)
		}
		return sessionHeading(n.Session), sessionStanding(n.Session, c), body
	}
	b.click = func(int) {
		m.show(p)
		p.at = i
	}
	b.wheel = func(step int) {
		m.show(p)
		p.move(step)
	}
	return b
}

// subdued takes the colour out of lines, so that a request beside them is the loudest thing.
func subdued(lines []line) []line {
	for _, l := range lines {
		for i := range l {
			if l[i].role != theme.Border && l[i].role != theme.Warning {
				l[i].role = theme.Faint
			}
		}
	}
	return lines
}

func (w work) beside(width int) bool { return width >= besideWidth && len(w.toDos) > 0 }

func (w work) need(width int) int {
	steps := len(w.steps) + len(w.subagents)
	if w.beside(width) {
		return 1 + len(w.notes) + max(len(w.toDos), steps) + len(w.reply)
	}
	return 1 + len(w.notes) + len(w.toDos) + min(len(w.toDos), steps, 1) + steps + len(w.reply)
}

// lines shares a box's rows: trouble and the latest step come first, then the to-do that is being done.
func (w work) lines(width, height int, c *clock) []line {
	about := sessionFacts(w.session, width)
	facts, notes, reply := &box{need: min(about.width(), 1)}, &box{need: len(w.notes)}, &box{need: len(w.reply)}
	toDos, steps := &box{need: len(w.toDos)}, &box{need: len(w.steps) + len(w.subagents)}
	if w.beside(width) {
		toDos.need, steps.need = 0, max(toDos.need, steps.need)
	}
	divider := &box{need: min(toDos.need, steps.need, 1)}
	deal(height, 0, grant{notes, 2}, grant{steps, 1}, grant{facts, 1}, grant{toDos, 1}, grant{reply, 1}, grant{steps, 3},
		grant{notes, all}, grant{toDos, 3}, grant{divider, 1}, grant{reply, 3}, grant{steps, 5}, grant{toDos, 7}, grant{reply, all}, grant{steps, all}, grant{toDos, all})

	lines := slices.Concat([]line{about}[:facts.rows], w.notes[:notes.rows])
	if !w.beside(width) {
		lines = slices.Concat(lines, toDoRows(w.toDos, toDos.rows), []line{say(theme.Border, strings.Repeat(theme.Dots, width))}[:divider.rows], w.stepRows(width, steps.rows, c))
	} else {
		listWidth := min(width*3/10, 40)
		list, feed := toDoRows(w.toDos, steps.rows), w.stepRows(width-listWidth-3, steps.rows, c)
		list, feed = append(list, make([]line, steps.rows)...), append(feed, make([]line, steps.rows)...)
		for i := range steps.rows {
			lines = append(lines, join(list[i].fit(listWidth), say(theme.Border, " "+theme.Bar+" "), feed[i]))
		}
	}
	lines = append(lines, w.reply[:reply.rows]...)
	if 0 < reply.rows && reply.rows < len(w.reply) {
		lines[len(lines)-1] = join(lines[len(lines)-1], faint(" "+theme.Ellipsis))
	}
	return lines
}

// stepRows are the latest steps, the newest last, and then the subagents at work.
func (w work) stepRows(width, height int, c *clock) (rows []line) {
	subagents := w.subagents[:min(len(w.subagents), max(height-len(w.steps), height/2))]
	for i := max(len(w.steps)-(height-len(subagents)), 0); i < len(w.steps); i++ {
		rows = append(rows, stepRow(&w.steps[i], w.session.Directory, width, c))
	}
	return append(rows, subagents...)
}

// sessionHeading names a session in a box's border.
func sessionHeading(s *state.Session) line {
	return join(sessionProject(s), say(theme.Strong, " "+sessionTitle(s)))
}

// sessionStanding is a session's state, and how long it has worked or rested.
func sessionStanding(s *state.Session, c *clock) line {
	if age := c.age(since(s)); age != "" && age != tr("now") {
		return join(sessionMark(s.State).line(), faint(" "+age))
	}
	return sessionMark(s.State).line()
}

// sessionFacts is one row: the to-dos that are done, the model, the cost and how full the context is.
func sessionFacts(s *state.Session, width int) line {
	var left, right line
	if count := toDoCount(s.ToDos); count != "" {
		left = join(faint(tr("to-dos")+" "), plain(count), gap(2))
	}
	if right = gauge(s.Context, min(width/8, 10)); right.width() > 0 && width >= 56 {
		right = join(faint(tr("context")+" "), right)
	}
	room := width - left.width() - right.width() - 1
	model := cmp.Or(s.Model[strings.LastIndex(s.Model, "/")+1:], s.Model)
	for _, facts := range []string{
		dotted(s.Model, s.Mode, tokens(s.Tokens), dollars(s.Cost)), dotted(model, s.Mode, dollars(s.Cost)), dotted(model, dollars(s.Cost)), dollars(s.Cost),
	} {
		if facts != "" && faint(facts).width() <= room {
			return spread(join(left, faint(facts)), right, width)
		}
	}
	if right.width() == 0 {
		return left
	}
	return spread(left, right, width)
}
