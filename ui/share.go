package ui

import "slices"

// A grant raises a box to so many rows, if it needs them and there is room.
type grant struct {
	box  *box
	rows int
}

// deal hands out a column's height, grant by grant, and returns what is left. A box's first row also costs its borders.
func deal(height, borders int, grants ...grant) int {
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
	return height
}

// share is deal, with what is left given to rest, or to the first box that shows if there is no room for rest.
func share(height, borders int, rest *box, grants ...grant) {
	height = deal(height, borders, grants...)
	if rest.rows == 0 && height > borders {
		height -= borders
	} else if i := slices.IndexFunc(grants, func(g grant) bool { return g.box.rows > 0 }); rest.rows == 0 && i >= 0 {
		rest = grants[i].box
	}
	rest.rows += height
}
