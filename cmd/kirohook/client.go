package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/visible"
)

// withClient runs a command that talks to the bridge.
func withClient(run func(*cobra.Command, *api.Client, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		client, err := dial()
		if err != nil {
			return err
		}
		return run(cmd, client, args)
	}
}

// patience is how long a command waits for a bridge that may be frozen.
const patience = 10 * time.Second

// patiently makes a call to the bridge, and gives up after patience.
func patiently[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	value, err := call(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the bridge did not answer in %s, so the result is unknown: restart it, and look again", patience)
	}
	return value, err
}

// printJSON escapes the characters that a terminal would obey or hide, which encoding/json leaves as they are.
func printJSON(w io.Writer, value any) error {
	var plain, escaped strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range plain.String() {
		if r < unicode.MaxASCII || visible.Text(string(r)) == string(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(w, escaped.String())
	return err
}
