//go:build e2e

package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// BenchmarkLoop takes turns between KiroHook and the relay, each with an OpenCode of its own.
func BenchmarkLoop(b *testing.B) {
	const turns, idle = 21, 20 * time.Second
	ours, bare := deskWithProbe(b), deskWithProbe(b)
	ours.Binary = build(b, "./cmd/kirohook")
	ours.UseBot(faketelegram.Owner)
	bare.UseBot(faketelegram.Owner)
	serve := ours.Serve()
	panes := map[*rig.Desk]*rig.Pane{ours: ours.OpenCode(rig.OpenCode1, "shop"), bare: bare.OpenCode(rig.OpenCode1, "shop")}
	startRelay(b, bare, false)

	toChat, toReply := map[*rig.Desk]samples{}, map[*rig.Desk]samples{}
	for turn := range turns {
		for _, d := range []*rig.Desk{ours, bare} {
			panes[d].Submit(fmt.Sprint("run touch file", turn))
			card := d.Telegram.Next("🔴")
			time.Sleep(time.Second) // A person reads, and OpenCode finishes drawing its dialog.
			press := d.Owner.Presses(card, "RUN")
			times := turnTimes(b, d)
			toChat[d] = append(toChat[d], milliseconds(card.At)-times["permission.asked"])
			toReply[d] = append(toReply[d], times["permission.replied"]-milliseconds(press.At))
			ours.AtRest()
		}
		if turn == 11 {
			b.ReportMetric(resident(b, serve.PID), "serve-MB")
			b.ReportMetric(memory(b, serve.PID, "RssAnon"), "serve-own-MB")
		}
	}
	compare(b, "request", toChat[ours], toChat[bare])
	compare(b, "press", toReply[ours], toReply[bare])

	dashboard := ours.Tmux.Start(ours.Dir, 160, 50, ours.Binary)
	dashboard.WaitFor("Nothing is waiting")
	time.Sleep(3 * time.Second)
	serveBefore, dashboardBefore := cpu(b, serve.PID), cpu(b, dashboard.PID)
	time.Sleep(idle)
	b.ReportMetric(100*float64(cpu(b, serve.PID)-serveBefore)/float64(idle), "serve-idle-%")
	b.ReportMetric(100*float64(cpu(b, dashboard.PID)-dashboardBefore)/float64(idle), "dashboard-idle-%")
	b.ReportMetric(resident(b, dashboard.PID), "dashboard-MB")
}

func BenchmarkStart(b *testing.B) {
	d := rig.NewDesk(b)
	d.Binary = build(b, "./cmd/kirohook")
	d.Serve()
	commands := [][]string{{build(b, "./cmd/e2e/bench/testdata/empty")}, {d.Binary, "--version"}, {d.Binary, "status", "--tmux"}}
	took := make([]samples, len(commands))
	for range 201 {
		for i, command := range commands {
			began := time.Now()
			if err := d.Command(command[0], command[1:]...).Run(); err != nil {
				b.Fatal(err)
			}
			took[i] = append(took[i], milliseconds(time.Now())-milliseconds(began))
		}
	}
	compare(b, "version", took[1], took[0])
	compare(b, "status", took[2], took[1])
}

// withAndWithoutPlugin makes one desk with the plugin and a bridge, followed by some with neither.
func withAndWithoutPlugin(b *testing.B, without int) []*rig.Desk {
	with := deskWithProbe(b)
	with.Binary = build(b, "./cmd/kirohook")
	with.Serve()
	with.Run("setup", "opencode", "--yes")
	desks := []*rig.Desk{with}
	for range without {
		plain := deskWithProbe(b)
		plain.Write(rig.OpenCodeConfig, read(b, with.Path(rig.OpenCodeConfig)))
		desks = append(desks, plain)
	}
	return desks
}

// alternate measures each desk once a round, taking turns to go first. The first rounds only fill caches.
func alternate(desks []*rig.Desk, warming, rounds int, measure func(*rig.Desk) float64) []samples {
	took := make([]samples, len(desks))
	for round := range warming + rounds {
		for place := range desks {
			i := (round + place) % len(desks)
			if sample := measure(desks[i]); round >= warming {
				took[i] = append(took[i], sample)
			}
		}
	}
	return took
}

func BenchmarkPluginStart(b *testing.B) {
	took := alternate(withAndWithoutPlugin(b, 1), 1, 7, func(d *rig.Desk) float64 {
		project, began := d.Project("shop"), time.Now()
		defer d.Tmux.StartOpenCode(rig.OpenCode1, project).Kill()
		return milliseconds(time.Now()) - milliseconds(began)
	})
	compare(b, "start", took[0], took[1])
}

// BenchmarkPluginTurn compares a turn that asks nothing with the same in two plain OpenCodes, and those two with each other.
// A fourth has the plugin and the relay, which tells the plugin's share from the bridge's.
func BenchmarkPluginTurn(b *testing.B) {
	desks, panes := withAndWithoutPlugin(b, 3), map[*rig.Desk]*rig.Pane{}
	desks[3].Run("setup", "opencode", "--yes")
	startRelay(b, desks[3], true)
	for _, d := range desks {
		panes[d] = d.Tmux.StartOpenCode(rig.OpenCode1, d.Project("shop"))
	}
	desks[0].Connected(1)
	turn := 0
	took := alternate(desks, 6, 45, func(d *rig.Desk) float64 {
		turn++
		panes[d].Submit(fmt.Sprint("Turn ", turn, " ;; read README.md ;; read README.md"))
		times := turnTimes(b, d)
		time.Sleep(300 * time.Millisecond) // What follows a turn must not count against the next.
		return times["session.idle"] - times["busy"]
	})
	compare(b, "turn", took[0], slices.Concat(took[1:3]...))
	compare(b, "relayed", took[3], slices.Concat(took[1:3]...))
	b.ReportMetric(max(took[1].median(), took[2].median())/min(took[1].median(), took[2].median()), "plain-ratio")
}
