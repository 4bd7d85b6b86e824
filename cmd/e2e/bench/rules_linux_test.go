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

// BenchmarkRoutineTurn compares a turn under the level work with one in an OpenCode that has no plugin and asks nothing.
func BenchmarkRoutineTurn(b *testing.B) {
	ours, bare := deskWithProbe(b), deskWithProbe(b)
	ours.Binary = build(b, "./cmd/kirohook")
	ours.UseBot(faketelegram.Owner)
	ours.Setenv("KIRO_AUTO", "work")
	ours.Serve()
	ours.Run("setup", "opencode", "--yes")
	bare.Write(rig.OpenCodeConfig, strings.ReplaceAll(read(b, bare.Path(rig.OpenCodeConfig)), `"ask"`, `"allow"`))
	panes := map[*rig.Desk]*rig.Pane{}
	for _, d := range []*rig.Desk{ours, bare} {
		d.Write("shop/Makefile", "check:\n\ttest -f README.md\n")
		d.Model.Script("Routine", routineTurn()...)
		panes[d] = d.Tmux.StartOpenCode(rig.OpenCode1, d.Project("shop"))
	}
	ours.Connected(1)

	const warming, rounds = 1, 5
	took := alternate([]*rig.Desk{ours, bare}, warming, rounds, func(d *rig.Desk) float64 {
		panes[d].Submit("Routine work")
		times := turnTimes(b, d)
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
}
