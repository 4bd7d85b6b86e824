package ui

import (
	"image"
	"slices"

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
	case m.focus == m.rules:
		body = m.listOverDetail(area, c)
	case m.width >= wideWidth && m.height >= wideHeight:
		body = m.sideBySide(area, c)
	case m.focus == m.waiting:
		body = m.overview(area, c)
	default:
		body = m.listOverDetail(area, c)
	}
	lines := append(append([]line{m.header(c)}, body...), footer...)
	for _, i := range []int{0, len(lines) - 1} {
		lines[i] = lines[i].fit(m.width)
	}
	return lines
}

// overview is a small pane's first screen. The request comes first, but never
// pushes a link's trouble, the sessions or the deliveries off the screen.
func (m *model) overview(area image.Rectangle, c *clock) []line {
	waiting, sessions, deliveries := m.listBox(m.waiting, area, c), m.listBox(m.sessions, area, c), m.listBox(m.deliveries, area, c)
	links := m.linksBox(area, troubleLines)
	request, vital := m.detailBox(area.Dx(), c)
	first, rest := request, request
	switch len(m.status.Pending) {
	case 0:
		request.need, first, rest = 0, waiting, deliveries
	case 1:
		waiting.need = 0
	}
	share(area.Dy()-1, 1, rest, grant{first, 4}, grant{links, 2}, grant{sessions, 1}, grant{deliveries, 1},
		grant{waiting, 2}, grant{links, 5}, grant{request, vital + 1}, grant{links, 8}, grant{waiting, 4},
		grant{request, all}, grant{sessions, 3}, grant{deliveries, 3}, grant{links, all}, grant{waiting, 8},
		grant{sessions, 8}, grant{deliveries, all}, grant{waiting, all}, grant{sessions, all})
	return m.stack(area, true, waiting, request, links, sessions, deliveries)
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

func (m *model) sideBySide(area image.Rectangle, c *clock) []line {
	left, right := area, area
	left.Max.X = area.Dx() * 3 / 5
	right.Min.X = left.Max.X
	var boxes []*box
	for _, p := range m.panes {
		boxes = append(boxes, m.listBox(p, left, c))
	}
	boxOf := func(p pane) *box { return boxes[slices.Index(m.panes, p)] }
	var grants []grant
	for rows := 1; rows < area.Dy(); rows++ {
		grants = append(grants, grant{boxOf(m.focus), 2 * rows})
		for _, b := range boxes {
			b.need = max(b.need, area.Dy()/8)
			grants = append(grants, grant{b, rows})
		}
	}
	share(left.Dy(), 2, boxOf(m.deliveries), grants...)

	detail, _ := m.detailBox(right.Dx(), c)
	links := m.linksBox(right, linkLines)
	share(right.Dy(), 2, detail, grant{detail, 4}, grant{links, right.Dy() / 3})

	lines := m.stack(left, false, boxes...)
	for i, l := range m.stack(right, false, detail, links) {
		lines[i] = join(lines[i], l)
	}
	return lines
}
