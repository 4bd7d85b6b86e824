package loop

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// foundAt gives the number of the call at which a loop is first found, or 0.
func foundAt(calls []Call) (int, Loop) {
	var latest []Call
	for i, call := range calls {
		latest = Add(latest, call)
		if found, ok := Find(latest); ok {
			return i + 1, found
		}
	}
	return 0, Loop{}
}

// script repeats some calls. A call is "digest" or "session/digest", and # stands for the round's number.
func script(round string, times int) (calls []Call) {
	for i := range times {
		for word := range strings.FieldsSeq(strings.ReplaceAll(round, "#", fmt.Sprint(i))) {
			session, digest, named := strings.Cut(word, "/")
			if !named {
				session, digest = "root", word
			}
			calls = append(calls, Call{Session: session, Digest: digest, Label: digest})
		}
	}
	return calls
}

func TestWhatIsALoop(t *testing.T) {
	for name, c := range map[string]struct {
		round     string
		times, at int
	}{
		"one call":                            {"test", 40, 12},
		"one call, a few times":               {"test", 11, 0},
		"an edit, a test, and the edit back":  {"edit test revert test", 40, 12},
		"a cycle of eight":                    {"a b c d e f g h", 40, 24},
		"the same test after each new edit":   {"edit# test", 200, 0},
		"several checks after each new edit":  {"edit# build lint test status diff", 200, 0},
		"a test whose result changes":         {"test#", 200, 0},
		"a subagent started again and again":  {"child#/read child#/grep task", 40, 12},
		"subagents that each begin alike":     {"child#/read child#/ls", 40, 0},
		"a session and its subagent, in turn": {"test child/test", 40, 12},
	} {
		if at, _ := foundAt(script(c.round, c.times)); at != c.at {
			t.Errorf("%s: found at call %d, want %d", name, at, c.at)
		}
	}
	if _, found := foundAt(script("edit test revert test", 9)); !slices.Equal(found.Labels(), []string{"edit", "test", "revert"}) {
		t.Errorf("the labels are %q", found.Labels())
	}
}

func TestAnyShortCycleIsFoundWithin25CallsInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		calls := script("new#", rapid.IntRange(0, 60).Draw(t, "calls before"))
		before := len(calls)
		cycle := script(strings.Join(rapid.SliceOfN(rapid.StringMatching("[a-h]"), 1, 8).Draw(t, "cycle"), " "), 1)
		for len(calls) < before+25 {
			calls = append(calls, rapid.Permutation(cycle).Draw(t, "round")...)
		}
		if at, _ := foundAt(calls); at <= before || at > before+25 {
			t.Fatalf("found at call %d, where the loop began after %d", at, before)
		}
	})
}
