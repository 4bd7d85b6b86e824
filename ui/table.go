package ui

// A cell is one column of a row. With no width it takes the room that is left,
// and it is left out of a row that is narrower than from.
type cell struct {
	text        line
	width, from int
	right       bool
}

func columns(width int, cells ...cell) (row line) {
	spare := width + 1
	for _, c := range cells {
		if width >= c.from {
			spare -= c.width + 1
		}
	}
	for _, c := range cells {
		if width < c.from {
			continue
		}
		if c.width == 0 {
			c.width = spare
		}
		if c.right {
			c.text = join(gap(c.width-c.text.width()), c.text)
		}
		if row != nil {
			row = append(row, gap(1)...)
		}
		row = append(row, c.text.fit(c.width)...)
	}
	return row
}
