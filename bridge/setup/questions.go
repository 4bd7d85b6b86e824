package setup

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// ask reads one line. A secret is not shown as it is typed.
func (t *terminal) ask(ctx context.Context, question, hint string, secret bool) (string, error) {
	if t.unasked {
		return "", nil
	}
	read := func() (string, error) { return t.in.ReadString('\n') }
	hidden := secret && t.keyboard >= 0
	if hidden {
		// Echo goes off before the question shows, and comes back after a signal too.
		before, err := term.MakeRaw(t.keyboard)
		if err != nil {
			return "", fmt.Errorf("cannot hide what you type: %w", err)
		}
		defer func() {
			_ = term.Restore(t.keyboard, before)
			t.print("\n")
		}()
		read = func() (string, error) {
			return term.NewTerminal(struct {
				io.Reader
				io.Writer
			}{t.in, io.Discard}, "").ReadPassword("")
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
		if hidden && err != nil { // In raw mode, Ctrl-C is a key.
			return "", errStopped
		}
		if t.keyboard < 0 || err != nil {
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
