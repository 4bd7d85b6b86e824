package opencode

import (
	"strings"
	"testing"
)

func TestADigestStandsForTheWholeCallAndItsResult(t *testing.T) {
	type run struct{ name, input, output string }
	long := strings.Repeat("words ", 2000)
	test := func(output string) run { return run{"bash", `{"command":"make test"}`, output} }
	for name, c := range map[string]struct {
		a, b run
		same bool
	}{
		"another description":     {run{"bash", `{"command":"ls","description":"List"}`, "a"}, run{"bash", `{"description":"Again", "command":"ls"}`, "a"}, true},
		"another time taken":      {test("FAIL shop 0.012s (3 ms)"), test("FAIL shop 1.5s (41 ms)"), true},
		"another start of vitest": {test("Start at  10:00:01"), test("Start at  10:02:44"), true},
		"another subagent":        {test("id: ses_d52547e51ffeej2WW7Ezvor1ll"), test("id: ses_d525480e1ffeTne2DuGv6r49pg"), true},
		"fewer failures":          {test("3 failed in 2s"), test("2 failed in 2s"), false},
		"the clock":               {test("10:00:01"), test("10:00:02"), false},
		"the end of a long text":  {test(long + "a"), test(long + "b"), false},
		"another edit of a file":  {run{"edit", `{"filePath":"a","newString":"1"}`, "ok"}, run{"edit", `{"filePath":"a","newString":"2"}`, "ok"}, false},
		"another part of a file":  {run{"read", `{"filePath":"a","offset":1}`, ""}, run{"read", `{"filePath":"a","offset":2}`, ""}, false},
		"a description that is the work": {
			run{"ticket", `{"id":"7","description":"a"}`, "ok"}, run{"ticket", `{"id":"7","description":"b"}`, "ok"}, false,
		},
	} {
		digest := func(r run) string {
			return toolCall{name: r.name, input: []byte(r.input)}.event("ses", "completed", r.output).Tool.Digest
		}
		if a, b := digest(c.a), digest(c.b); a == "" || (a == b) != c.same {
			t.Errorf("%s: the digests are %q and %q", name, a, b)
		}
	}
	if got := (toolCall{id: "unknown"}).event("ses", "completed", "ok").Tool.Digest; got != "" {
		t.Errorf("a call whose input is not known has the digest %q", got)
	}
}
