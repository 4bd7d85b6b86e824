// Package terminal prints the lines of set-up and doctor, and asks their
// questions. Hidden characters in the text are made visible.
package terminal

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// A Terminal prints plain lines and reads answers.
type Terminal struct {
	out    io.Writer
	in     *bufio.Reader
	paint  func(state.Health, string) string
	home   string
	warned []string
	// keyboard is the input's file descriptor, or -1 if the input is not a terminal.
	keyboard int
	styled   bool
	// Unattended makes every question take its default answer without being shown.
	Unattended bool
}

// New returns a terminal that uses colour only if out is a terminal. paint may be
// nil.
func New(in io.Reader, out io.Writer, paint func(state.Health, string) string, home string) *Terminal {
	t := &Terminal{out: out, in: bufio.NewReader(in), paint: paint, home: home, keyboard: -1}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.keyboard = int(file.Fd())
	}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.styled = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return t
}

// Print writes formatted text as it is.
func (t *Terminal) Print(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

func (t *Terminal) style(code, text string) string {
	if text = visible.Line(text); !t.styled {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[m"
}

// Bold makes text stand out.
func (t *Terminal) Bold(text string) string { return t.style("1", text) }

// Faint makes text recede.
func (t *Terminal) Faint(text string) string { return t.style("2", text) }

// Glyph returns the mark for a state of health.
func (t *Terminal) Glyph(health state.Health) string {
	glyph := map[state.Health]string{state.Up: "✓", state.Limited: "▲", state.Down: "✕"}[health]
	if !t.styled || t.paint == nil {
		return glyph
	}
	return t.paint(health, glyph)
}

// Short abbreviates the home folder in a path to "~".
func (t *Terminal) Short(path string) string {
	if rest, found := strings.CutPrefix(path, t.home+"/"); found {
		return "~/" + rest
	}
	return path
}

// Heading starts a section.
func (t *Terminal) Heading(text string) { t.Print("\n%s\n", t.Bold(text)) }

// Note prints a faint, indented line.
func (t *Terminal) Note(text string) { t.Print("    %s\n", t.Faint(text)) }

// Command prints lines for the person to copy.
func (t *Terminal) Command(lines ...string) {
	for _, line := range lines {
		t.Print("\n      %s", t.Bold(line))
	}
	t.Print("\n\n")
}

// Item prints a marked line, with each detail as a note below it.
func (t *Terminal) Item(glyph, text string, details ...string) {
	t.Print("  %s %s\n", glyph, visible.Line(text))
	for _, detail := range details {
		if detail != "" {
			t.Note(detail)
		}
	}
}

// Warn prints a cause and its fix, unless it has printed that cause before.
func (t *Terminal) Warn(cause, fix string) {
	if !slices.Contains(t.warned, cause) {
		t.warned = append(t.warned, cause)
		t.Item(t.Glyph(state.Limited), cause, fix)
	}
}

// Links prints each link's health, and the fix for those that are not up.
func (t *Terminal) Links(links []state.Link) {
	for _, link := range links {
		link = locale.Link(link)
		t.Item(t.Glyph(link.Health), strings.TrimSpace(locale.Pad(link.Name, 16)+" "+link.Cause))
		if link.Fix != "" && link.Health != state.Up {
			t.Print("%21s%s %s\n", "", t.Bold(locale.Say("Fix:")), visible.Line(link.Fix))
		}
	}
}
