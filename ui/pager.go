package ui

import (
	"regexp"
	"slices"
	"strings"

	"kirohook/theme"
)

// A reading is how a pager's text is laid out.
type reading struct {
	width int
	// unfolded shows all of each output.
	unfolded bool
	// query is what is searched for, in lower case.
	query string
}

func (r reading) finds(text string) bool {
	return r.query != "" && strings.Contains(strings.ToLower(text), r.query)
}

// A block is a piece of a long text. It is wrapped only when it is looked at.
type block struct {
	// text is what a search reads. A block with no draw has yet to be loaded.
	text string
	draw func(reading) []line
	// heads says that it starts a task or a hunk, to which a key jumps.
	heads bool

	rows []line
	laid reading
}

// A spot is one row of a pager.
type spot struct{ block, row int }

// A pager scrolls and searches blocks. Its work for a key depends on the height of the screen, and not on their number.
type pager struct {
	blocks []*block
	how    reading
	height int
	top    spot
	// follows keeps the end in view.
	follows bool
	// last is the last block that the screen showed, and atEnd says that it showed the last row of all.
	last  int
	atEnd bool
	// found is the row that the last search stopped at, if onFound is set.
	found   spot
	onFound bool
}

func (p *pager) rowsOf(i int) []line {
	b := p.blocks[i]
	if b.draw == nil {
		return []line{faint(theme.Ellipsis)}
	}
	if b.rows == nil || b.laid != p.how {
		if b.rows, b.laid = b.draw(p.how), p.how; len(b.rows) == 0 {
			b.rows = []line{nil}
		}
	}
	return b.rows
}

// moved is the spot so many rows further, or the first or the last of all.
func (p *pager) moved(from spot, rows int) spot {
	at := spot{min(from.block, len(p.blocks)-1), 0}
	at.row = min(from.row, len(p.rowsOf(at.block))-1) + rows
	for at.row < 0 && at.block > 0 {
		at.block--
		at.row += len(p.rowsOf(at.block))
	}
	for at.row >= len(p.rowsOf(at.block)) && at.block < len(p.blocks)-1 {
		at.row -= len(p.rowsOf(at.block))
		at.block++
	}
	at.row = max(min(at.row, len(p.rowsOf(at.block))-1), 0)
	return at
}

func (p *pager) scroll(rows int) {
	if len(p.blocks) > 0 {
		p.top, p.follows = p.moved(p.top, rows), false
	}
}

// prepend puts older blocks first, and keeps the same rows on the screen.
func (p *pager) prepend(blocks []*block) {
	p.blocks = append(slices.Clip(blocks), p.blocks...)
	p.top.block, p.found.block, p.last = p.top.block+len(blocks), p.found.block+len(blocks), p.last+len(blocks)
}

func (p *pager) view(width, height int) (lines []line) {
	if p.how.width, p.height, p.atEnd = width, height, true; len(p.blocks) == 0 {
		return nil
	}
	if !p.follows {
		p.top = p.moved(p.top, 0)
		lines = p.fromTop()
	}
	if len(lines) < height {
		p.top = p.moved(spot{len(p.blocks) - 1, all}, 1-height)
		lines = p.fromTop()
	}
	return lines
}

func (p *pager) fromTop() (lines []line) {
	var marks *regexp.Regexp
	if p.how.query != "" {
		marks, _ = regexp.Compile("(?i)" + regexp.QuoteMeta(p.how.query)) // Text that is no UTF-8 is not marked.
	}
	at := p.top
	for len(lines) < p.height && at.block < len(p.blocks) {
		rows := p.rowsOf(at.block)
		row := rows[at.row]
		if marks != nil {
			row = marked(row, marks)
		}
		if p.onFound && at == p.found {
			row = row.fit(p.how.width).highlighted()
		}
		lines, p.last = append(lines, row), at.block
		if at.row++; at.row == len(rows) {
			at = spot{at.block + 1, 0}
		}
	}
	p.atEnd = at.block == len(p.blocks)
	return lines
}

func marked(row line, marks *regexp.Regexp) (out line) {
	for _, s := range row {
		at := 0
		for _, match := range marks.FindAllStringIndex(s.text, -1) {
			out = append(out, span{text: s.text[at:match[0]], role: s.role}, span{text: s.text[match[0]:match[1]], role: theme.WarningBadge})
			at = match[1]
		}
		out = append(out, span{text: s.text[at:], role: s.role})
	}
	return out
}

// stops are the rows of a block at which a search stops, or with no query the row that heads it.
func (p *pager) stops(i int) (rows []int) {
	if b := p.blocks[i]; p.how.query == "" && b.heads {
		return []int{0}
	} else if !p.how.finds(b.text) {
		return nil
	}
	for n, row := range p.rowsOf(i) {
		var text strings.Builder
		for _, s := range row {
			text.WriteString(s.text)
		}
		if p.how.finds(text.String()) {
			rows = append(rows, n)
		}
	}
	if rows == nil {
		return []int{0} // The end of a row has split what was found.
	}
	return rows
}

// origin is where a search in a direction starts: at what was last found if that still shows, or else at the edge of the screen.
func (p *pager) origin(step int) spot {
	switch {
	case p.onFound && p.found.block >= p.top.block && p.found.block <= p.last:
		return p.found
	case p.how.query == "":
		return p.top
	case step < 0:
		return spot{p.last, all}
	}
	return spot{p.top.block, p.top.row - 1}
}

// seek looks for the next stop after a spot, downwards for a step of 1 and upwards for -1, and shows it.
// If there is none, it returns the block that it could not read: one that is not loaded, or one beyond either end.
func (p *pager) seek(from spot, step int) (blocked int, found bool) {
	for i := from.block; ; i += step {
		if i < 0 || i >= len(p.blocks) || p.blocks[i].draw == nil {
			return i, false
		}
		rows := p.stops(i)
		if step < 0 {
			slices.Reverse(rows)
		}
		for _, row := range rows {
			if i == from.block && (row-from.row)*step <= 0 {
				continue
			}
			p.found, p.onFound, p.follows = spot{i, row}, p.how.query != "", false
			if p.top = p.found; p.onFound {
				p.top = p.moved(p.found, -p.height/2)
			}
			return i, true
		}
	}
}
