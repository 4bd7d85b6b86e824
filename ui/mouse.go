package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"
)

// A zone is a part of the last frame that takes the mouse. No zone answers.
type zone struct {
	area  image.Rectangle
	click func(row int)
	wheel func(step int)
}

func (m *model) point(mouse tea.Mouse) {
	if m.prompt != nil {
		return
	}
	for _, z := range m.zones {
		if !image.Pt(mouse.X, mouse.Y).In(z.area) {
			continue
		}
		switch {
		case mouse.Button == tea.MouseLeft && z.click != nil:
			z.click(mouse.Y - z.area.Min.Y)
		case mouse.Button == tea.MouseWheelUp && z.wheel != nil:
			z.wheel(-1)
		case mouse.Button == tea.MouseWheelDown && z.wheel != nil:
			z.wheel(1)
		}
	}
}
