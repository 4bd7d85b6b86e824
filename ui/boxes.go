package ui

import (
	"fmt"
	"image"

	"kirohook/bridge/state"
	"kirohook/theme"
)

func (m *model) listBox(p pane, area image.Rectangle, c *clock) *box {
	rows := p.rows()
	b := &box{need: len(rows.ids), border: theme.Border}
	var empty []line
	if b.need == 0 {
		text := tr("Waiting for the bridge…")
		if m.heard {
			text = p.empty()
		}
		empty = indented(prose(theme.Faint, text, area.Dx()-4))
		b.need = len(empty)
	}
	name := say(theme.Strong, p.scope().title())
	if p == m.focus {
		b.border = theme.Accent
	}
	b.draw = func(width, height int) (line, line, []line) {
		if p == m.history {
			m.history.shown = true
		}
		title, aside := p.heading()
		if len(rows.ids) > height && p == m.focus {
			aside = faint(tr("%d of %d", rows.at+1, len(rows.ids)))
		}
		return join(name, title), aside, append(empty, rows.window(p == m.focus, width, height, func(i int) line { return p.row(i, width-2, c) })...)
	}
	b.click = func(row int) {
		m.show(p)
		if rows.top+row < len(rows.ids) {
			rows.at = rows.top + row
		}
	}
	b.wheel = func(step int) {
		m.show(p)
		rows.move(step)
	}
	return b
}

// detailBox also returns how many of its lines are vital.
func (m *model) detailBox(width int, c *clock) (*box, int) {
	var d document
	if m.sheet != noSheet {
		m.reader.open(fmt.Sprint(m.sheet))
		d = m.sheetDocument(width-4, c)
	} else {
		if m.waiting.always = ""; m.confirm != nil {
			m.waiting.always = m.confirm.always
		}
		m.reader.open(fmt.Sprint(m.focus.scope(), m.focus.rows().selected(), m.waiting.always, m.waiting.form.step(), m.changes))
		d = m.focus.detail(width-4, c)
	}
	if d.border == theme.Text {
		d.border = theme.Border
	}
	return &box{
		need:   len(d.lines),
		border: d.border,
		wheel:  func(step int) { m.reader.top += 3 * step },
		draw: func(_, height int) (line, line, []line) {
			body := indented(m.reader.view(d, height))
			if m.reader.top > 0 {
				d.aside = say(theme.Accent, theme.Above+" "+tr("%d lines", m.reader.top))
			}
			return d.title, d.aside, body
		},
	}, d.vital
}

func (m *model) linksBox(area image.Rectangle, write func([]state.Link, int) []line) *box {
	lines := write(m.links(), area.Dx()-4)
	return &box{
		need:   len(lines),
		border: theme.Border,
		click:  func(int) { showSheet(linksSheet)(m, "") },
		draw: func(_, height int) (title, aside line, body []line) {
			if len(lines) > height {
				aside = say(theme.Warning, tr("more: press l"))
			}
			return say(theme.Strong, tr("Links")), aside, indented(lines)
		},
	}
}
