package setup

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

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

// ask reads one line. A secret is not shown as it is typed.
func (t *terminal) ask(ctx context.Context, question, hint string, secret bool) (string, error) {
	if t.unasked {
		return "", nil
	}
	read := func() (string, error) { return t.in.ReadString('\n') }
	if secret && t.keyboard >= 0 {
		// Ctrl-C would otherwise leave the terminal without echo.
		if before, err := term.GetState(t.keyboard); err == nil {
			defer func() { _ = term.Restore(t.keyboard, before) }()
		}
		read = func() (string, error) {
			line, err := term.ReadPassword(t.keyboard)
			return string(line), err
		}
	}
	t.print("  ? %s %s ", t.bold(question), t.faint(hint))
	var line string
	ended := make(chan error, 1)
	// A read cannot be cancelled. After Ctrl-C it ends with the process.
	go func() {
		var err error
		line, err = read()
		ended <- err
	}()
	select {
	case <-ctx.Done():
		t.print("\n")
		return "", errStopped
	case err := <-ended:
		if secret || t.keyboard < 0 || err != nil {
			t.print("\n")
		}
		if err != nil && line == "" {
			return "", errUnanswered
		}
		return strings.TrimSpace(line), nil
	}
}

func (t *terminal) confirm(ctx context.Context, question string) (bool, error) {
	for {
		answer, err := t.ask(ctx, question, "[Y/n]", false)
		if err != nil {
			return false, err
		}
		switch strings.ToLower(width.Fold.String(answer)) {
		case "", "y", "yes", "是", "好":
			return true, nil
		case "n", "no", "否", "不":
			return false, nil
		}
		t.note("Type y or n.")
	}
}

// choose returns an option's index. Enter takes the first.
func (t *terminal) choose(ctx context.Context, question string, options []string) (int, error) {
	for i, option := range options {
		t.item(t.bold(strconv.Itoa(i+1)), option)
	}
	for {
		answer, err := t.ask(ctx, question, "[1]", false)
		if err != nil || answer == "" {
			return 0, err
		}
		if n, err := strconv.Atoi(width.Fold.String(answer)); err == nil && 1 <= n && n <= len(options) {
			return n - 1, nil
		}
		t.note(fmt.Sprintf("Type a number from 1 to %d.", len(options)))
	}
}
