package main

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestStatusJudgesLinksAsTheDashboardDoes(t *testing.T) {
	var out strings.Builder
	printStatus(&out, state.Status{Version: "0.1", Agents: []state.Agent{
		{Version: "1.1", Directory: "/well", Connected: true},
		{Version: "1.2", Directory: "/warned", Connected: true, Warnings: []string{"it never asks"}},
		{Version: "1.3", Directory: "/broken", Connected: true, Broken: true, Warnings: []string{"it has no client"}},
		{Version: "1.4", Directory: "/away"},
	}})
	for _, want := range []string{
		"limited   bridge  its version is 0.1, and this program's is " + version + ". Restart the older one.",
		"up        opencode 1.1  /well\n",
		"limited   opencode 1.2  /warned  it never asks\n",
		"down      opencode 1.3  /broken  it has no client\n",
		"limited   opencode 1.4  /away  not connected. Answers are stored until it is back.\n",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %q in:\n%s", want, &out)
		}
	}
}
