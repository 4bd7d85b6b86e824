package ui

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
