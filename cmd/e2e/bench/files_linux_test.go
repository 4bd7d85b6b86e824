//go:build e2e

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// BenchmarkFiles gives the bridge's peak memory while 60 MB from the chat wait for an OpenCode, and then reach it.
func BenchmarkFiles(b *testing.B) {
	const files, size = 3, 20 << 20
	d := rig.NewDesk(b)
	d.Binary = build(b, "./cmd/kirohook")
	d.UseBot(faketelegram.Owner)
	serve := d.Serve()
	for i := range files {
		d.Owner.InAlbum("1").SendsFile(faketelegram.File{Name: fmt.Sprint(i, ".bin"), Data: make([]byte, size)}, "")
	}
	d.Telegram.Next("OpenCode is not running")
	d.OpenCode(rig.OpenCode1, "shop")
	d.ModelHears("user", "2.bin")
	d.AtRest()
	saved, _ := filepath.Glob(d.State("attachments/*/*.bin"))
	for _, path := range saved {
		if info, err := os.Stat(path); err != nil || info.Size() != size {
			b.Fatalf("%s did not arrive whole", path)
		}
	}
	if left, _ := os.ReadDir(d.State("incoming")); len(saved) != files || len(left) > 0 {
		b.Fatalf("the agent has %d files, and %d are left behind", len(saved), len(left))
	}
	var kilobytes float64
	_, peak, _ := strings.Cut(read(b, fmt.Sprintf("/proc/%d/status", serve.PID)), "VmHWM:")
	if _, err := fmt.Sscan(peak, &kilobytes); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(kilobytes/1024, "peak-MB")
}
