package checkpoint

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkCheckpoint takes a checkpoint after one file has changed, in turn with
// git status, and reports the medians. The first checkpoint copies every file.
func BenchmarkCheckpoint(b *testing.B) {
	for _, files := range []int{2_000, 20_000, 200_000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			d := newDesk(b, b.TempDir(), true)
			for i := range files {
				d.write(fmt.Sprintf("part%d/package%d/file%d.go", i/1000, i/20, i), strings.Repeat(fmt.Sprintln("line", i%100), 100))
			}
			d.commit()
			// Both git and the store read a file again if it had only just changed.
			time.Sleep(settleTime)
			d.git("status", "--porcelain")
			timed := func(do func()) float64 {
				began := time.Now()
				do()
				return time.Since(began).Seconds() * 1000
			}
			first := timed(func() { d.begin() })
			var ours, gits []float64
			for b.Loop() {
				for range 11 {
					d.write("part0/package0/file0.go", fmt.Sprint(len(ours)))
					ours = append(ours, timed(func() { d.begin() }))
					gits = append(gits, timed(func() { d.git("--no-optional-locks", "status", "--porcelain") }))
				}
			}
			median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(first, "first-ms")
			b.ReportMetric(median(ours), "later-ms")
			b.ReportMetric(median(gits), "git-status-ms")
			b.ReportMetric(median(ours)/median(gits), "ratio")
		})
	}
}
