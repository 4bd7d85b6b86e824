//go:build e2e

package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// BenchmarkFiles gives the bridge's peak memory while 60 MB from the chat wait for an OpenCode, and then reach it.
func BenchmarkFiles(b *testing.B) {
	var picture bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	if err := encoder.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 2280, 2290))); err != nil {
		b.Fatal(err)
	}
	documents := faketelegram.File{Name: "data.bin", Data: make([]byte, picture.Len())}
	pictures := faketelegram.File{Name: "scan.png", MIME: "image/png", Data: picture.Bytes()}
	bot := func(_ *testing.B, d *rig.Desk) { d.UseBot(faketelegram.Owner) }
	b.Run("documents", func(b *testing.B) { sendFiles(b, bot, documents, 3, 0) })
	b.Run("pictures", func(b *testing.B) { sendFiles(b, bot, pictures, 0, 3) })
	b.Run("gateway", func(b *testing.B) { sendFiles(b, behindAGateway, pictures, 0, 3) })
}

func behindAGateway(b *testing.B, d *rig.Desk) {
	gateway := rig.NewGateway(b, rig.NewHome(b), faketelegram.Start(b), fakemodel.Start(b).URL)
	gateway.Install(state.Address{Chat: faketelegram.Group})
	gateway.Start()
	d.UseGateway(gateway, faketelegram.Group)
}

// sendFiles sends an album of copies of a file. Some must reach the agent as saved files, and some as pictures.
func sendFiles(b *testing.B, route func(*testing.B, *rig.Desk), file faketelegram.File, saved, pictures int) {
	d := rig.NewDesk(b)
	d.Binary = build(b, "./cmd/kirohook")
	route(b, d)
	serve := d.Serve()
	d.Owner.Says("/kiro")
	d.Telegram.Next("OpenCode")
	for i := range saved + pictures {
		numbered := file
		numbered.Name = fmt.Sprint(i, file.Name)
		d.Owner.InAlbum("1").SendsFile(numbered, "Look at these")
	}
	d.Telegram.Next("OpenCode is not running")
	d.OpenCode(rig.OpenCode1, "shop")
	heard := d.ModelHears("user", "Look at these")
	d.AtRest()
	paths, _ := filepath.Glob(d.State("attachments/*/*"))
	for _, path := range paths {
		if read(b, path) != string(file.Data) {
			b.Fatalf("%s did not arrive whole", path)
		}
	}
	if left, _ := os.ReadDir(d.State("incoming")); len(paths) != saved || len(heard.Images) != pictures || len(left) > 0 {
		b.Fatalf("the agent has %d files and %d pictures, and %d are left behind", len(paths), len(heard.Images), len(left))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(memory(b, serve.PID, "VmHWM"), "peak-MB")
}
