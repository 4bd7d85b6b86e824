//go:build e2e

package bench

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// BenchmarkDashboard measures a dashboard of 160×50 while an agent takes steps as fast as OpenCode can run them.
func BenchmarkDashboard(b *testing.B) {
	const window = 5 * time.Second
	d := rig.NewDesk(b)
	d.Binary = build(b, "./cmd/kirohook")
	d.Write(".config/kirohook/config.toml", "auto = \"work\"\n[[rule]]\naction = \"ask\"\npath = \"big*\"\n")
	d.Write("shop/Makefile", "check:\n\ttest -f README.md\n")
	d.Model.Script("Routine", slices.Repeat(routineTurn(), 20)...)
	d.Model.Script("Large edit", "write big.txt "+strings.Repeat(strings.Repeat("word ", 15)+`\n`, 12_000))
	serve := d.Serve()
	d.OpenCode(rig.OpenCode1, "shop")
	d.Connected(1)
	dashboard := d.Tmux.Start(d.Dir, 160, 50, d.Binary)
	begin := func(task string) string {
		session, err := d.Bridge.Open(b.Context(), d.Project("shop"))
		if err == nil {
			_, err = d.Bridge.Send(b.Context(), state.Task{Session: session.ID, Text: task})
		}
		if err != nil {
			b.Fatal(err)
		}
		return session.ID
	}
	measure := func(name string) {
		time.Sleep(time.Second)
		steps, served, drawn := len(d.Model.Requests()), cpu(b, serve.PID), cpu(b, dashboard.PID)
		time.Sleep(window)
		b.ReportMetric(100*float64(cpu(b, dashboard.PID)-drawn)/float64(window), name+"-dashboard-%")
		b.ReportMetric(100*float64(cpu(b, serve.PID)-served)/float64(window), name+"-serve-%")
		b.ReportMetric(float64(len(d.Model.Requests())-steps)/window.Seconds(), name+"-steps/s")
	}

	working := begin("Routine work")
	dashboard.WaitFor("$ git")
	measure("live")
	b.ReportMetric(resident(b, serve.PID), "live-serve-MB")
	dashboard.Press("Enter")
	dashboard.WaitFor("Transcript")
	measure("open")
	b.ReportMetric(resident(b, serve.PID), "open-serve-MB")
	b.ReportMetric(resident(b, dashboard.PID), "open-dashboard-MB")
	if err := d.Bridge.Stop(b.Context(), working); err != nil {
		b.Fatal(err)
	}
	d.AtRest()
	time.Sleep(4 * time.Second)
	measure("idle")

	for i := range 10 {
		begin("Large edit")
		d.Until("the edit", func(now state.Status) bool { return len(now.Pending) > i })
	}
	dashboard.WaitFor("Waiting 10")
	time.Sleep(3 * time.Second)
	measure("edits-alone")
	begin("Routine work")
	time.Sleep(3 * time.Second)
	measure("edits")
	dashboard.Kill()
	measure("unwatched")
	b.ReportMetric(0, "ns/op")
}
