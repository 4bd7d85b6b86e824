package main

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestResumeWithNothingToEnd(t *testing.T) {
	paths := emptyHome(t)
	hosted(t, paths)
	says(t, false, "Nothing is paused.", "resume")
	says(t, true, `no pause has the id "nosuch"`, "resume", "nosuch")
	says(t, false, "high", "risk", "kirohook resume")
}

func TestStatusShowsAPause(t *testing.T) {
	var out strings.Builder
	printStatus(&out, state.Status{
		SpentToday: 11.5,
		Sessions:   []state.Session{{ID: "s", Directory: "/src/shop", Title: "Fix it"}},
		Pauses: []state.Pause{
			{ID: "p1", Session: "s", Why: state.Text{English: "A loop."}, Calls: []string{"bash: ls\x1b[2J"}},
			{ID: "p2", Why: state.Text{English: "A budget."}},
		},
	})
	for _, want := range []string{"Paused (2): `kirohook resume ID`", "p1  shop · Fix it  A loop.\n    │ bash: ls", "p2  all sessions  A budget.", "Spent today: $11.50"} {
		if !strings.Contains(out.String(), want) || strings.Contains(out.String(), "\x1b") {
			t.Errorf("want %q, and no escape, in:\n%q", want, &out)
		}
	}
	if got := segment(state.Summary{Paused: 1, Working: 1}, true); got != "kiro ▲ 1 paused ● 1 working" {
		t.Errorf("the status line is %q", got)
	}
}
