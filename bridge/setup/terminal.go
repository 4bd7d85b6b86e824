package setup

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// A terminal prints plain lines and reads answers.
type terminal struct {
	out    io.Writer
	in     *bufio.Reader
	paint  func(state.Health, string) string
	home   string
	warned []string
	// keyboard is the input's descriptor, or -1 if that is not a terminal.
	keyboard int
	// unasked takes each question's default.
	unasked, styled bool
}

func newTerminal(opts Options, home string) *terminal {
	t := &terminal{out: opts.Out, in: bufio.NewReader(opts.In), paint: opts.Paint, home: home, keyboard: -1, unasked: opts.Yes || opts.DryRun}
	if file, ok := opts.In.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.keyboard = int(file.Fd())
	}
	if file, ok := opts.Out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.styled = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return t
}

func (t *terminal) print(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

func (t *terminal) style(code, text string) string {
	if text = visible.Line(text); !t.styled {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[m"
}

func (t *terminal) bold(text string) string  { return t.style("1", text) }
func (t *terminal) faint(text string) string { return t.style("2", text) }

func (t *terminal) glyph(health state.Health) string {
	glyph := map[state.Health]string{state.Up: "✓", state.Limited: "▲", state.Down: "✕"}[health]
	if !t.styled || t.paint == nil {
		return glyph
	}
	return t.paint(health, glyph)
}

// short writes a path as its owner would.
func (t *terminal) short(path string) string {
	if rest, found := strings.CutPrefix(path, t.home+"/"); found {
		return "~/" + rest
	}
	return path
}

func (t *terminal) heading(text string) { t.print("\n%s\n", t.bold(text)) }
func (t *terminal) note(text string)    { t.print("    %s\n", t.faint(text)) }

// command shows something to copy.
func (t *terminal) command(text string) { t.print("\n      %s\n\n", t.bold(text)) }

func (t *terminal) item(glyph, text string, details ...string) {
	t.print("  %s %s\n", glyph, visible.Line(text))
	for _, detail := range details {
		if detail != "" {
			t.note(detail)
		}
	}
}

// warn says each thing once.
func (t *terminal) warn(cause, fix string) {
	if !slices.Contains(t.warned, cause) {
		t.warned = append(t.warned, cause)
		t.item(t.glyph(state.Limited), cause, fix)
	}
}

func (t *terminal) links(links []state.Link) {
	for _, link := range links {
		t.item(t.glyph(link.Health), strings.TrimSpace(fmt.Sprintf("%-16s %s", link.Name, link.Cause)))
		if link.Fix != "" && link.Health != state.Up {
			t.print("%21s%s %s\n", "", t.bold("Fix:"), visible.Line(link.Fix))
		}
	}
}
