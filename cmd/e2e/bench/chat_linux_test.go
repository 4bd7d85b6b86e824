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

// BenchmarkPreview gives what the look at a stake adds to a request's way to the chat, beside one git status.
// The project has 2,000 files, of which 20 are changed. Every request is rejected.
func BenchmarkPreview(b *testing.B) {
	const warming, rounds = 1, 5
	d := deskWithProbe(b)
	d.Binary = build(b, "./cmd/kirohook")
	d.UseBot(faketelegram.Owner)
	write := func(files int, line string) {
		for i := range files {
			d.Write(fmt.Sprintf("shop/part%d/package%d/file%d.go", i/1000, i/20, i), strings.Repeat(line, 100))
		}
	}
	write(2000, "committed\n")
	project := d.Project("shop")
	write(20, "changed\n")
	d.Serve()
	pane := d.OpenCode(rig.OpenCode1, "shop")
	d.Connected(1)

	toChat := func(command, preview string) float64 {
		// The first step lets the turn's checkpoint end, which would otherwise run beside the look.
		pane.Submit("read README.md ;; run " + command)
		card := d.Telegram.Next("🔴")
		if !card.Has(preview) {
			b.Fatalf("the card lacks %q:\n%s", preview, card.Text)
		}
		d.Owner.Presses(card, "REJECT")
		asked := turnTimes(b, d)["permission.asked"]
		d.AtRest()
		return milliseconds(card.At) - asked
	}
	var plain, removal, reset, status samples
	for range warming + rounds {
		plain = append(plain, toChat("sleep 0", "sleep 0"))
		removal = append(removal, toChat("rm -r part0", "Removes 1000 files"))
		reset = append(reset, toChat("git reset --hard", "Discards the uncommitted changes in 20 files"))
		began := time.Now()
		if err := d.Command("git", "-C", project, "status", "--porcelain").Run(); err != nil {
			b.Fatal(err)
		}
		status = append(status, milliseconds(time.Now())-milliseconds(began))
	}
	for name, took := range map[string]samples{"removal": removal, "reset": reset} {
		compare(b, name, samples{took[warming:].median() - plain[warming:].median()}, status[warming:])
	}
}

// BenchmarkReport gives the time from a turn's end to its report, in a group with Telegram's
// rate limits, after 24 cards were each answered at once. Those limits make it last over a minute.
func BenchmarkReport(b *testing.B) {
	const answers = 24
	d := deskWithProbe(b)
	d.Binary = build(b, "./cmd/kirohook")
	d.UseBot(faketelegram.Group)
	d.Telegram.Pace(true)
	var steps []string
	for i := range answers {
		steps = append(steps, fmt.Sprint("run touch file", i))
	}
	d.Model.Script("Many steps", steps...)
	d.Serve()
	d.OpenCode(rig.OpenCode1, "shop").Submit("Many steps")
	for range answers {
		d.Owner.Presses(d.Telegram.Next("🔴"), "RUN")
	}
	ended := turnTimes(b, d)["session.idle"]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(d.Telegram.Next("📋").At)-ended, "report-ms")
}
