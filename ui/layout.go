package ui

import (
	"image"
	"slices"

	"kirohook/bridge/state"
	"kirohook/theme"
)

const (
	// From this size on, every list shows at once with the detail beside them.
	wideWidth, wideHeight = 110, 20
	// Below this size no request can be shown, so none can be approved.
	leastWidth, leastHeight = 20, 8
	// all is more rows than any list or document has.
	all = 1 << 30
)

func (m *model) tooSmall() bool { return m.width < leastWidth || m.height < leastHeight }

// frame is the whole screen.
func (m *model) frame(c *clock) []line {
	m.zones, m.cursor = nil, nil
	if m.tooSmall() {
		lines := prose(theme.Warning, tr("%d waiting. Make this pane larger.", len(m.status.Pending)), m.width)
		for i := range lines {
			lines[i] = lines[i].fit(m.width)
		}
		return lines[:min(len(lines), m.height)]
	}
	footer := m.footer()
	area := image.Rect(0, 1, m.width, m.height-len(footer))
	var body []line
	switch {
	case m.zoom || m.sheet != noSheet:
		detail, _ := m.detailBox(m.width, c)
		detail.rows = area.Dy() - 2
		body = m.stack(area, false, detail)
	case m.inDepth() != nil:
		body = m.depthFrame(m.inDepth(), area, c)
	case m.focus == m.rules:
		body = m.listOverDetail(area, c)
	case m.width >= wideWidth && m.height >= wideHeight:
		body = m.sideBySide(area, c)
	case m.focus == m.waiting && len(m.status.Pending) > 0:
		body = m.overview(area, c)
	case m.focus == m.waiting || m.focus == m.sessions:
		body = m.atWork(area, c)
	default:
		body = m.listOverDetail(area, c)
	}
	lines := append(append([]line{m.header(c)}, body...), footer...)
	for _, i := range []int{0, len(lines) - 1} {
		lines[i] = lines[i].fit(m.width)
	}
	return lines
}

// overview is a small pane's screen while something waits. The request comes first,
// but never pushes a link's trouble, the sessions or a stuck delivery off the screen.
func (m *model) overview(area image.Rectangle, c *clock) []line {
	waiting, sessions, deliveries := m.listBox(m.waiting, area, c), m.listBox(m.sessions, area, c), m.stuckBox(area, c)
	links := m.linksBox(area, troubleLines)
	request, vital := m.detailBox(area.Dx(), c)
	if len(m.status.Pending) == 1 {
		waiting.need = 0
	}
	left := deal(area.Dy()-1, 1, grant{request, 4}, grant{links, 2}, grant{sessions, 1}, grant{deliveries, 1},
		grant{waiting, 2}, grant{links, 5}, grant{request, vital + 1}, grant{links, 8}, grant{waiting, 4},
		grant{request, all}, grant{sessions, 3}, grant{deliveries, 3}, grant{links, all}, grant{waiting, 8}, grant{sessions, 5})
	live := m.liveBoxes(area.Dx(), left, 1, c)
	share(left, 1, lastOr(live, request), append(liveGrants(live, left), grant{waiting, all}, grant{sessions, all})...)
	spreadOut(live)
	return m.stack(area, true, slices.Concat([]*box{waiting, request, links, sessions}, live, []*box{deliveries})...)
}

// atWork is a small pane's screen while nothing waits, or while the sessions are looked at.
func (m *model) atWork(area image.Rectangle, c *clock) []line {
	waiting, sessions, deliveries := m.listBox(m.waiting, area, c), m.listBox(m.sessions, area, c), m.stuckBox(area, c)
	links := m.linksBox(area, troubleLines)
	// That all is well takes one row, with no box around it.
	var calm []line
	if p := m.waiting; len(p.ids) == 0 && p.hasAgent && p.hasSessions && p.unasked == nil {
		if waiting.need = 0; area.Dy() >= 14 {
			calm = []line{join(say(theme.Good, "  "+theme.Done+" "), faint(tr("Nothing is waiting."))).fit(area.Dx())}
			area.Min.Y++
		}
	}
	// One session needs no list above its own box.
	if m.sessions.total == 1 && len(m.sessions.nodes) == 1 && m.focus == m.sessions && m.sessions.filter == "" && !m.sessions.onlyBusy {
		sessions.need = 0
	}
	reserved := 0
	if len(m.sessions.nodes) > 0 {
		reserved = min(leastLive, area.Dy()/3) + 1
	}
	left := reserved + deal(area.Dy()-1-reserved, 1, grant{sessions, 1}, grant{links, 2}, grant{waiting, 1}, grant{deliveries, 1},
		grant{links, 5}, grant{sessions, 3}, grant{waiting, 4}, grant{links, 8}, grant{sessions, area.Dy() / 5}, grant{deliveries, 2})
	live := m.liveBoxes(area.Dx(), left, 1, c)
	share(left, 1, lastOr(live, sessions), append(liveGrants(live, left), grant{links, all}, grant{waiting, all}, grant{sessions, all})...)
	spreadOut(live)
	return append(calm, m.stack(area, true, slices.Concat([]*box{waiting, links, sessions}, live, []*box{deliveries})...)...)
}

// stuckBox is the deliveries, if they need a look: there is no chat, or one of the latest has not arrived.
func (m *model) stuckBox(area image.Rectangle, c *clock) *box {
	b, p := m.listBox(m.deliveries, area, c), m.deliveries
	if p.routed && !slices.ContainsFunc(p.all, func(d state.Delivery) bool {
		return d.State == state.DeliveryRetrying || d.State == state.DeliveryFailed
	}) {
		b.need = 0
	}
	return b
}

func lastOr(boxes []*box, otherwise *box) *box {
	if len(boxes) == 0 {
		return otherwise
	}
	return boxes[len(boxes)-1]
}

func (m *model) listOverDetail(area image.Rectangle, c *clock) []line {
	rows, links := m.listBox(m.focus, area, c), m.linksBox(area, briefLinkLines)
	detail, _ := m.detailBox(area.Dx(), c)
	rest := detail
	if m.focus.rows().selected() == "" {
		detail.need, rest = 0, rows
	}
	if m.focus != m.deliveries && m.offline == nil {
		links.need = 0
	}
	share(area.Dy()-1, 1, rest, grant{rows, 3}, grant{detail, 3}, grant{links, 5},
		grant{rows, area.Dy() / 3}, grant{detail, all}, grant{rows, all}, grant{links, all})
	return m.stack(area, true, links, rows, detail)
}

// sideBySide has the lists on the left. On the right is what is selected, and below it the sessions at work.
func (m *model) sideBySide(area image.Rectangle, c *clock) []line {
	left, right := area, area
	if left.Max.X = max(area.Dx()*2/5, 48); m.focus == m.deliveries || m.focus == m.history {
		left.Max.X = area.Dx() * 3 / 5
	}
	right.Min.X = left.Max.X
	var lists []*box
	for _, p := range m.panes {
		lists = append(lists, m.listBox(p, left, c))
	}
	boxOf := func(p pane) *box { return lists[slices.Index(m.panes, p)] }
	waiting, sessions, deliveries, history := boxOf(m.waiting), boxOf(m.sessions), boxOf(m.deliveries), boxOf(m.history)
	links, focused, rest := m.linksBox(left, briefLinkLines), boxOf(m.focus), history
	if m.focus == m.deliveries {
		rest = deliveries
	}
	share(left.Dy(), 2, rest, grant{focused, 2}, grant{waiting, 1}, grant{sessions, 1}, grant{links, 1}, grant{deliveries, 1}, grant{history, 1},
		grant{links, 4}, grant{waiting, 4}, grant{sessions, 4}, grant{focused, left.Dy() / 2}, grant{links, 8}, grant{deliveries, 2}, grant{history, 3},
		grant{waiting, all}, grant{sessions, left.Dy() / 3}, grant{deliveries, 4}, grant{focused, all}, grant{links, all}, grant{sessions, all})

	detail, _ := m.detailBox(right.Dx(), c)
	if len(m.sessions.nodes) > 0 && (m.focus == m.sessions || m.focus.rows().selected() == "") {
		detail.need = 0
	}
	room := deal(right.Dy(), 2, grant{detail, all})
	live := m.liveBoxes(right.Dx(), room, 2, c)
	share(room, 2, lastOr(live, detail), liveGrants(live, room)...)
	spreadOut(live)
	return beside(m.stack(left, false, append(lists, links)...), m.stack(right, false, append([]*box{detail}, live...)...))
}
