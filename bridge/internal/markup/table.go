package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// phoneColumns is about how much fixed-width text fits across a phone.
const phoneColumns = 40

// table holds its cells as children, row after row.
type table struct {
	ast.TextBlock
	// rows has each row's number of cells. right says which columns align right.
	rows  []int
	right []bool
}

// tableFinder turns the lines of a paragraph into a table, from the one above a rule on.
type tableFinder struct{}

func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source, lines := reader.Source(), paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	rule := 1 + slices.IndexFunc(lines[min(1, len(lines)):], func(line text.Segment) bool {
		raw := line.Value(source)
		return len(bytes.Trim(raw, "|:- \t\n")) == 0 && bytes.ContainsRune(raw, '|') && bytes.ContainsRune(raw, '-')
	})
	if rule == 0 {
		return
	}
	found := new(table)
	for i, line := range lines[rule-1:] {
		cells := cellsOf(line, source)
		for _, cell := range cells {
			if i == 1 {
				found.right = append(found.right, bytes.HasSuffix(cell.Value(source), []byte(":")) && source[cell.Start] != ':')
				continue
			}
			block := ast.NewTextBlock()
			block.Lines().Append(cell)
			found.AppendChild(found, block)
		}
		if i != 1 {
			found.rows = append(found.rows, len(cells))
		}
	}
	parent := paragraph.Parent()
	parent.InsertAfter(parent, paragraph, found)
	if paragraph.Lines().SetSliced(0, rule-1); rule == 1 {
		parent.RemoveChild(parent, paragraph)
	} else {
		paragraph.Lines().Set(rule-2, lines[rule-2].TrimRightSpace(source))
	}
}

func cellsOf(line text.Segment, source []byte) (cells []text.Segment) {
	trimmed := func(from, to int) text.Segment {
		cell := text.NewSegment(from, to)
		cell = cell.TrimLeftSpace(source)
		return cell.TrimRightSpace(source)
	}
	line = trimmed(line.Start, line.Stop)
	from := line.Start
	for i := from; i < line.Stop; i++ {
		switch source[i] {
		case '\\':
			i++
		case '|':
			if i > line.Start {
				cells = append(cells, trimmed(from, i))
			}
			from = i + 1
		}
	}
	if from < line.Stop {
		cells = append(cells, trimmed(from, line.Stop))
	}
	return cells
}

// table draws a grid if that fits a phone and loses no link, and else lists each row's fields.
func (p *page) table(node *table) string {
	var rows [][]string
	var widths []int
	cell, linked := node.FirstChild(), false
	for _, count := range node.rows {
		row := make([]string, count)
		for column := range row {
			row[column], cell = p.inline(cell, style{inCell: true}), cell.NextSibling()
			linked = linked || strings.Contains(row[column], "<a ")
			if column == len(widths) {
				widths = append(widths, 0)
			}
			widths[column] = max(widths[column], displaywidth.String(Plain(row[column])))
		}
		rows = append(rows, row)
	}
	total := 2 * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	if linked || total > phoneColumns {
		return records(rows[0], rows[1:])
	}
	var lines []string
	for i, row := range rows {
		lines = append(lines, gridLine(row, widths, node.right))
		if i == 0 {
			lines = append(lines, strings.Repeat("-", max(total, 0)))
		}
	}
	return "<pre>" + strings.Join(lines, "\n") + "</pre>"
}

func gridLine(row []string, widths []int, right []bool) string {
	cells := make([]string, len(row))
	for column, html := range row {
		plain := Plain(html)
		padding := strings.Repeat(" ", widths[column]-displaywidth.String(plain))
		if cells[column] = escape(plain) + padding; column < len(right) && right[column] {
			cells[column] = padding + escape(plain)
		}
	}
	return strings.TrimRight(strings.Join(cells, "  "), " ")
}

// records puts each cell on a line, after its column's heading. A heading that
// is long or that no cell repeats stands once, at the top.
func records(headings []string, rows [][]string) string {
	const longestLabel = 80
	used := make([]bool, len(headings))
	var blocks []string
	for _, row := range rows {
		var lines []string
		for column, cell := range row {
			if cell == "" {
				continue
			}
			if column < len(headings) && headings[column] != "" && len(headings[column]) <= longestLabel {
				cell, used[column] = "<b>"+escape(Plain(headings[column]))+":</b> "+cell, !strings.Contains(headings[column], "<a ")
			}
			lines = append(lines, cell)
		}
		if lines != nil {
			blocks = append(blocks, strings.Join(lines, "\n"))
		}
	}
	var unused []string
	for column, heading := range headings {
		if !used[column] && heading != "" {
			unused = append(unused, heading)
		}
	}
	if unused != nil {
		blocks = slices.Insert(blocks, 0, strings.Join(unused, " | "))
	}
	return strings.Join(blocks, "\n\n")
}
