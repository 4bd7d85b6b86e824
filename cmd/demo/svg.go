package main

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"

	"kirohook/theme"
)

// A shot is a pane as tmux captured it, with its escape sequences.
type shot struct {
	text          string
	width, height int
}

// In pixels. JetBrains Mono is 0.6 of its size wide.
const cellWidth, cellHeight, fontSize, margin = 8, 18, 13.33, 12

// svg draws shots side by side. Each cell is placed by itself, because flowing
// text would let Chinese and emoji, from other fonts, bend the columns.
func svg(look string, shots []shot) string {
	paper, ink := "#14161f", "#d5d9e6"
	if look == "light" {
		paper, ink = "#f7f8fb", "#22262f"
	}
	var body strings.Builder
	width, height := 0, 0
	for _, s := range shots {
		screen := uv.NewScreenBuffer(s.width, s.height)
		uv.NewStyledString(s.text).Draw(screen, screen.Bounds())
		w, h := s.width*cellWidth+2*margin, s.height*cellHeight+2*margin
		fmt.Fprintf(&body, `<rect x="%d" width="%d" height="%d" rx="8" fill="%s"/>`, width, w, h, paper)
		var glyphs strings.Builder
		for y := range s.height {
			for x := range s.width {
				if cell := screen.CellAt(x, y); cell != nil && cell.Width > 0 {
					drawCell(&body, &glyphs, cell, width+margin+x*cellWidth, margin+y*cellHeight, paper, ink)
				}
			}
		}
		body.WriteString(glyphs.String())
		width, height = width+w+margin, max(height, h)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="%v" text-anchor="middle" `+
		`font-family="JetBrains Mono, Noto Sans Mono CJK SC">%s</svg>`, width-margin, height, fontSize, body.String())
}

func hex(c color.Color) string {
	if c == nil {
		return ""
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func drawCell(backs, glyphs *strings.Builder, cell *uv.Cell, x, y int, paper, ink string) {
	fg, bg, width := cmp.Or(hex(cell.Style.Fg), ink), cmp.Or(hex(cell.Style.Bg), paper), cell.Width*cellWidth
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		fg, bg = bg, fg
	}
	rect := func(to *strings.Builder, top, w, h int, fill string) {
		fmt.Fprintf(to, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s" shape-rendering="crispEdges"/>`, x, y+top, w, h, fill)
	}
	if bg != paper {
		rect(backs, 0, width, cellHeight, bg)
	}
	if cell.Style.Underline != 0 {
		rect(glyphs, cellHeight-2, width, 1, fg)
	}
	switch path := stroke(cell.Content); {
	case cell.Content == " ":
	case cell.Content == theme.Cursor:
		rect(glyphs, 0, cellWidth/2, cellHeight, fg)
	case cell.Content == theme.Resting: // The font has none, and the next font's is two cells wide.
		fmt.Fprintf(glyphs, `<circle cx="%d" cy="%d" r="3.4" fill="none" stroke="%s"/>`, x+width/2, y+cellHeight/2, fg)
	case cell.Content == theme.Full:
		rect(glyphs, cellHeight/2-1, cellWidth, 3, fg)
	case cell.Content == "🔴": // rsvg-convert draws emoji without their colour.
		fmt.Fprintf(glyphs, `<circle cx="%d" cy="%d" r="6" fill="#e5382f"/>`, x+width/2, y+cellHeight/2)
	case path != "":
		fmt.Fprintf(glyphs, `<path transform="translate(%d.33 %d.33)" d="%s" fill="none" stroke="%s"/>`, x, y, path, fg)
	default:
		weight := "normal"
		if cell.Style.Attrs&uv.AttrBold != 0 {
			weight = "bold"
		}
		fmt.Fprintf(glyphs, `<text x="%d" y="%d" fill="%s" font-weight="%s">%s</text>`, x+width/2, y+cellHeight-4, fg, weight, html.EscapeString(cell.Content))
	}
}

// stroke draws a border as terminals do, so that it joins the next cell's.
func stroke(glyph string) string {
	switch glyph {
	case "─":
		return "M-.4 9H8"
	case "│", "┃":
		return "M4 -.4V18"
	case "├":
		return "M4 -.4V18M4 9H8"
	case "┤":
		return "M4 -.4V18M-.4 9H4"
	case "╭":
		return "M8 9Q4 9 4 13V18"
	case "╮":
		return "M-.4 9Q4 9 4 13V18"
	case "╰":
		return "M8 9Q4 9 4 5V-.4"
	case "╯":
		return "M-.4 9Q4 9 4 5V-.4"
	}
	return ""
}
