package loop

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var transcripts = flag.String("transcripts", "", "a file of sessions, one JSON object a line, for TestFalseAlarms")

// A session is one line of a transcripts file. Its commands are compared, and never run.
type session struct {
	Calls []struct {
		Command, Workdir string
		Paths            []string
	}
}

// calls takes equal commands to give equal results. The file does not say what
// an edit wrote, so each is new, unless editsAlike has all edits of a file be one.
func (s session) calls(editsAlike bool) (calls []Call) {
	for i, call := range s.Calls {
		digest := fmt.Sprintf("%q", []any{call.Command, call.Workdir, call.Paths})
		if call.Command == "" && !editsAlike {
			digest = fmt.Sprint(i)
		}
		calls = append(calls, Call{Digest: digest, Label: call.Command + strings.Join(call.Paths, " ")})
	}
	return calls
}

// TestFalseAlarms measures in how many real sessions a loop is found. The count runs on across a session's turns.
func TestFalseAlarms(t *testing.T) {
	if *transcripts == "" {
		t.Skip("give -transcripts FILE")
	}
	text, err := os.ReadFile(filepath.Clean(*transcripts))
	if err != nil {
		t.Fatal(err)
	}
	var sessions, calls, fired, firedAlike int
	for line := range strings.Lines(string(text)) {
		var s session
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		sessions, calls = sessions+1, calls+len(s.Calls)
		if at, found := foundAt(s.calls(false)); at > 0 {
			fired++
			fmt.Printf("session %d, call %d: %.100q\n", sessions, at, found.Labels())
		}
		if at, _ := foundAt(s.calls(true)); at > 0 {
			firedAlike++
		}
	}
	fmt.Printf("a loop in %d of %d sessions, which hold %d calls\n", fired, sessions, calls)
	fmt.Printf("in %d, if all edits of a file were the same edit\n", firedAlike)
	if calls == 0 || 100*fired > sessions {
		t.Error("want some calls, and a loop in at most 1% of the sessions")
	}
}
