// Package theme is the dashboard's look: colours named by role, for a light, a
// dark, an unknown and a colourless terminal, and the glyphs that go with them.
package theme

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Role is what a piece of text is for.
type Role uint8

// The roles. A badge is a block of colour, and Mark is a command's dangerous part.
const (
	Text Role = iota
	Strong
	Faint
	Border
	Accent
	Good
	Warning
	Danger
	Mark
	AccentBadge
	GoodBadge
	WarningBadge
	DangerBadge
	roles
)

// Theme holds the escape sequence of each role, in a plain and a selected row.
type Theme struct{ plain, selected [roles]string }

type palette struct{ faint, border, accent, good, warning, danger, selection color.Color }

// Dark suits a dark background.
func Dark() *Theme {
	c := lipgloss.Color
	return palette{c("#8b93a7"), c("#454c5f"), c("#7aa2f7"), c("#8fd07a"), c("#e8b75e"), c("#ff7085"), c("#2a3045")}.theme()
}

// Light suits a light background.
func Light() *Theme {
	c := lipgloss.Color
	return palette{c("#626a7a"), c("#b9bfcc"), c("#2456c9"), c("#1c7535"), c("#965a00"), c("#c51d34"), c("#e4eaf7")}.theme()
}

// Native uses the terminal's own colours, which suit a background that it does not report.
func Native() *Theme {
	return palette{nil, nil, lipgloss.Blue, lipgloss.Green, lipgloss.Yellow, lipgloss.Red, nil}.theme()
}

// Colourless keeps only weight, underline and reverse video.
func Colourless() *Theme { return palette{}.theme() }

func (p palette) theme() *Theme {
	ink := func(c color.Color) ansi.Style {
		if c == nil {
			return nil
		}
		return ansi.Style{}.ForegroundColor(c)
	}
	dim := func(c color.Color) ansi.Style {
		if c == nil {
			return ansi.Style{}.Faint()
		}
		return ink(c)
	}
	badge := func(c color.Color) ansi.Style { return ink(c).Bold().Reverse(true) }
	t := new(Theme)
	for role, style := range [roles]ansi.Style{
		Strong: ink(nil).Bold(), Faint: dim(p.faint), Border: dim(p.border),
		Accent: ink(p.accent), Good: ink(p.good), Warning: ink(p.warning), Danger: ink(p.danger),
		Mark:        ink(p.danger).Bold().Underline(true),
		AccentBadge: badge(p.accent), GoodBadge: badge(p.good), WarningBadge: badge(p.warning), DangerBadge: badge(p.danger),
	} {
		if len(style) > 0 {
			t.plain[role] = style.String()
		}
		if p.selection == nil {
			t.selected[role] = style.Bold().String()
		} else {
			t.selected[role] = style.BackgroundColor(p.selection).String()
		}
	}
	return t
}

// Paint gives text, which must be safe for a terminal, the look of its role.
func (t *Theme) Paint(role Role, selected bool, text string) string {
	style := t.plain[role]
	if selected {
		style = t.selected[role]
	}
	if style == "" || text == "" {
		return text
	}
	return style + text + ansi.ResetStyle
}
