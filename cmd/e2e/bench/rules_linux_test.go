//go:build e2e

package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// routineTurn is 60 calls that the level work allows, and that leave the project as they found it.
func routineTurn() (lines []string) {
	for i := range 6 {
		note := fmt.Sprintf("note%d.txt", i)
		lines = append(lines, "run git status --short", "run ls -la", "run grep -rn shop README.md", "write "+note+" one",
			"run cat "+note+" | wc -l", "run echo two >> "+note, "run make check", "run git diff --stat",
			"run git log --oneline | head -3", "run rm "+note)
	}
	return lines
}

// BenchmarkRoutineTurn compares a turn under the level work with one in an OpenCode that has no plugin and asks nothing,
// and with one that asks and has each request approved at once by the relay.
func BenchmarkRoutineTurn(b *testing.B) {
	ours, bare, relayed := deskWithProbe(b), deskWithProbe(b), deskWithProbe(b)
	desks := []*rig.Desk{ours, bare, relayed}
	ours.Binary = build(b, "./cmd/kirohook")
	ours.UseBot(faketelegram.Owner)
	ours.Setenv("KIRO_AUTO", "work")
	ours.Serve()
	ours.Run("setup", "opencode", "--yes")
	relayed.Run("setup", "opencode", "--yes")
	startRelay(b, relayed, true)
	bare.Write(rig.OpenCodeConfig, strings.ReplaceAll(read(b, bare.Path(rig.OpenCodeConfig)), `"ask"`, `"allow"`))
	panes := map[*rig.Desk]*rig.Pane{}
	for _, d := range desks {
		d.Write("shop/Makefile", "check:\n\ttest -f README.md\n")
		d.Model.Script("Routine", routineTurn()...)
		panes[d] = d.Tmux.StartOpenCode(rig.OpenCode1, d.Project("shop"))
	}
	ours.Connected(1)

	const warming, rounds = 2, 9
	waited := map[*rig.Desk]samples{}
	took := alternate(desks, warming, rounds, func(d *rig.Desk) float64 {
		panes[d].Submit("Routine work")
		times := turnTimes(b, d)
		waited[d] = append(waited[d], times["waited"])
		// Each turn has a session of its own, since OpenCode slows down as one grows.
		panes[d].Submit("/new")
		panes[d].WaitFor("Ask anything")
		time.Sleep(time.Second) // What follows a turn must not count against the next.
		return times["session.idle"] - times["busy"]
	})
	ours.AtRest()
	if reports := ours.Telegram.Sent("60 steps ran by rule"); len(reports) != warming+rounds {
		b.Fatalf("%d turns ran wholly by rule, want %d", len(reports), warming+rounds)
	}
	compare(b, "routine", took[0], took[1])
	compare(b, "relayed", took[2], took[1])
	compare(b, "waited", waited[ours][warming:], waited[relayed][warming:])
}
