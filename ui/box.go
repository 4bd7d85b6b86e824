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
	// grows says that its content is still coming.
	grows bool
	// draw fills the inside, which is width cells wide.
	draw  func(width, rows int) (title, aside line, body []line)
	click func(row int)
	wheel func(step int)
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

// beside puts two columns of one height side by side.
func beside(left, right []line) []line {
	for i := range left {
		left[i] = join(left[i], right[i])
	}
	return left
}

func indented(lines []line) []line {
	out := make([]line, len(lines))
	for i, l := range lines {
		out[i] = join(gap(1), l)
	}
	return out
}
