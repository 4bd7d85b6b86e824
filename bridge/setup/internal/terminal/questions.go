package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
)

// A question that gets no answer ends with one of these errors.
var (
	ErrUnanswered = errors.New("nobody answered: run this in a terminal, or add --yes")
	ErrStopped    = errors.New("stopped with every file whole: run the same command again to go on")
)

// Ask reads one line. A secret is not shown as it is typed.
func (t *Terminal) Ask(ctx context.Context, question, hint string, secret bool) (string, error) {
	if t.Unattended {
		return "", nil
	}
	read := func() (string, error) { return t.in.ReadString('\n') }
	hidden := secret && t.keyboard >= 0
	if hidden {
		// Echo is turned off before the question shows, and is restored even after a signal.
		before, err := term.MakeRaw(t.keyboard)
		if err != nil {
			return "", fmt.Errorf("cannot hide what you type: %w", err)
		}
		defer func() {
			_ = term.Restore(t.keyboard, before)
			t.Print("\n")
		}()
		read = func() (string, error) {
			return term.NewTerminal(struct {
				io.Reader
				io.Writer
			}{t.in, io.Discard}, "").ReadPassword("")
		}
	}
	t.Print("  ? %s %s ", t.Bold(question), t.Faint(hint))
	var line string
	ended := make(chan error, 1)
	// A read cannot be cancelled, so after Ctrl-C this goroutine ends with the process.
	go func() {
		var err error
		line, err = read()
		ended <- err
	}()
	select {
	case <-ctx.Done():
		t.Print("\n")
		return "", ErrStopped
	case err := <-ended:
		if hidden && err != nil { // In raw mode, Ctrl-C ends the read and sends no signal.
			return "", ErrStopped
		}
		if t.keyboard < 0 || err != nil {
			t.Print("\n")
		}
		if err != nil && line == "" {
			return "", ErrUnanswered
		}
		return strings.TrimSpace(line), nil
	}
}

// Confirm asks until the answer is yes or no. Enter means yes.
func (t *Terminal) Confirm(ctx context.Context, question string) (bool, error) {
	return t.yesOrNo(ctx, question, "[Y/n]", true)
}

// Offer is Confirm for something that needs a typed yes. Enter means no, and so does an unattended run.
func (t *Terminal) Offer(ctx context.Context, question string) (bool, error) {
	return t.yesOrNo(ctx, question, "[y/N]", false)
}

func (t *Terminal) yesOrNo(ctx context.Context, question, hint string, otherwise bool) (bool, error) {
	for {
		answer, err := t.Ask(ctx, question, hint, false)
		if err != nil {
			return false, err
		}
		if yes, understood := words.YesOrNo(width.Fold.String(answer)); understood || answer == "" {
			return yes || answer == "" && otherwise, nil
		}
		t.Note(locale.Say("Type y or n."))
	}
}

// Choose lists the options and returns the index of the chosen one. Enter takes
// the first.
func (t *Terminal) Choose(ctx context.Context, question string, options []string) (int, error) {
	for i, option := range options {
		t.Item(t.Bold(strconv.Itoa(i+1)), option)
	}
	for {
		answer, err := t.Ask(ctx, question, "[1]", false)
		if err != nil || answer == "" {
			return 0, err
		}
		if n, err := strconv.Atoi(width.Fold.String(answer)); err == nil && 1 <= n && n <= len(options) {
			return n - 1, nil
		}
		t.Note(locale.Say("Type a number from 1 to %d.", len(options)))
	}
}
