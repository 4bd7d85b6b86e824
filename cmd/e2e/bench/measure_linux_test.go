//go:build e2e

package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/cmd/internal/rig"
)

// samples are milliseconds.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

func milliseconds(t time.Time) float64 { return float64(t.UnixMicro()) / 1000 }

// compare reports two medians and their ratio.
func compare(b *testing.B, name string, ours, base samples) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.median(), name+"-ms")
	b.ReportMetric(base.median(), name+"-base-ms")
	b.ReportMetric(ours.median()/base.median(), name+"-ratio")
}

// build makes a program as a release is made.
func build(b *testing.B, pkg string) string {
	binary := filepath.Join(b.TempDir(), filepath.Base(pkg))
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w", "-o", binary, pkg)
	cmd.Dir, cmd.Env = rig.Root(), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

func read(b *testing.B, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return string(data)
}

// deskWithProbe is a desk whose OpenCode notes when its events happen.
func deskWithProbe(b *testing.B) *rig.Desk {
	d := rig.NewDesk(b)
	d.Write(".config/opencode/plugins/a-probe.js", read(b, "testdata/probe.js"))
	return d
}

// turnTimes waits for a turn to end, and gives the times of its events.
func turnTimes(b *testing.B, d *rig.Desk) (times map[string]float64) {
	rig.Eventually(b, "the turn to end", func() bool {
		data, _ := os.ReadFile(d.Path("times.json"))
		return json.Unmarshal(data, &times) == nil
	})
	if err := os.Remove(d.Path("times.json")); err != nil {
		b.Fatal(err)
	}
	return times
}

// resident is a process's memory in MB.
func resident(b *testing.B, pid int) float64 { return memory(b, pid, "VmRSS") }

// memory is one of the sizes in a process's status, in MB.
func memory(b *testing.B, pid int, name string) float64 {
	var kilobytes float64
	_, rest, _ := strings.Cut(read(b, fmt.Sprintf("/proc/%d/status", pid)), name+":")
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		b.Fatal(err)
	}
	return kilobytes / 1024
}

// cpu is the time that a process's threads have run.
func cpu(b *testing.B, pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var ran time.Duration
		if _, err := fmt.Sscan(read(b, thread), &ran); err != nil {
			b.Fatal(err)
		}
		total += ran
	}
	return total
}
