package ui

import (
	"image"
	"strings"

	"charm.land/lipgloss/v2"

	"kirohook/theme"
)

// A box is one framed part of a column.
type box struct {
	// need is how many rows would show it whole, and rows how many it gets.
	need, rows int
	border     theme.Role
	// draw fills the inside, which is width cells wide.
	draw  func(width, rows int) (title, aside line, body []line)
	click func(row int)
	wheel func(step int)
}

// A grant raises a box to so many rows, if it needs them and there is room.
type grant struct {
	box  *box
	rows int
}

// share hands out a column's height, grant by grant. A box's first row also
// costs its borders. What is left goes to rest, or to the first box if rest got none.
func share(height, borders int, rest *box, grants ...grant) {
	for _, g := range grants {
		cost := 0
		if g.box.rows == 0 {
			cost = borders
		}
		if more := min(min(g.rows, g.box.need)-g.box.rows, height-cost); more > 0 {
			g.box.rows += more
			height -= more + cost
		}
	}
	if rest.rows == 0 && height > borders {
		height -= borders
	} else if rest.rows == 0 {
		rest = grants[0].box
	}
	rest.rows += height
}

// stack draws boxes from the top of area down. Joined boxes share their
// borders, which saves a row each in a small pane.
func (m *model) stack(area image.Rectangle, joined bool, boxes ...*box) (lines []line) {
	frame, inner := lipgloss.RoundedBorder(), area.Dx()-2
	var last *box
	bottom := func() line {
		return say(last.border, frame.BottomLeft+strings.Repeat(frame.Bottom, inner)+frame.BottomRight)
	}
	for _, b := range boxes {
		if b.rows == 0 {
			continue
		}
		left, right, role := frame.TopLeft, frame.TopRight, b.border
		if last != nil && joined {
			left, right = frame.MiddleLeft, frame.MiddleRight
			if role == theme.Border {
				role = last.border
			}
		} else if last != nil {
			lines = append(lines, bottom())
		}
		title, aside, body := b.draw(inner, b.rows)
		lines = append(lines, join(say(role, left), rule(role, frame.Top, title, aside, inner), say(role, right)))
		top := area.Min.Y + len(lines)
		m.zones = append(m.zones, zone{image.Rect(area.Min.X, top, area.Max.X, top+b.rows), b.click, b.wheel})
		side := say(b.border, frame.Left)
		for _, row := range append(body, make([]line, b.rows)...)[:b.rows] {
			lines = append(lines, join(side, row.fit(inner), side))
		}
		last = b
	}
	if last != nil {
		lines = append(lines, bottom())
	}
	return lines
}

// rule is a top border with its title. The title is cut before the aside is lost.
func rule(role theme.Role, dash string, title, aside line, width int) line {
	if w := aside.width(); w > 0 && w+18 <= width {
		aside = join(gap(1), aside, say(role, " "+dash))
	} else {
		aside = nil
	}
	room := width - aside.width() - 3
	title = title.fit(min(title.width(), room))
	return join(say(role, dash+" "), title, say(role, " "+strings.Repeat(dash, max(room-title.width(), 0))), aside)
}

func indented(lines []line) []line {
	out := make([]line, len(lines))
	for i, l := range lines {
		out[i] = join(gap(1), l)
	}
	return out
}
