//go:build e2e

package routes

import (
	"context"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestGatewayTranscribesWithItsOwnService(t *testing.T) {
	g, _ := withPlugin(t)
	private := state.Address{Chat: faketelegram.Owner}
	r := dialThrough(t, g, private)
	in := listen(t, r)
	in.waitLink(state.Up, "")
	hears := func(words, want string) func() bool {
		return func() bool {
			text, err := r.(interface {
				Transcribe(context.Context, state.File) (string, error)
			}).Transcribe(t.Context(), state.File{MIME: "audio/ogg", Data: fakemodel.Recording(words)})
			if err != nil {
				text = err.Error()
			}
			t.Logf("%q gave %q", words, text)
			return strings.Contains(text, want)
		}
	}
	equal(t, "the gateway has no service at first", hears("fix it", "no speech service is set up")(), true)

	// OpenClaw takes any program for a speech model. This one prints the recording's words, and fails for "fail".
	g.Patch(`{"tools": {"media": {"models": [{"type": "cli", "capabilities": ["audio"], "command": "sh",
		"args": ["-c", "tail -c +6 \"$0\" | tr -d '\\000' | grep -v fail", "{{AttachmentPath}}"]}]}}}`)
	t.Cleanup(func() { g.Patch(`{"tools": null}`) })
	rig.Eventually(t, "the gateway to hear words", hears("fix it", "fix it"))
	equal(t, "a failure is named", hears("fail", "the gateway's speech service failed")(), true)

	g.Telegram.Person(faketelegram.Owner, private.Chat).Speaks(fakemodel.Recording(`say "hi"`))
	equal(t, "what OpenClaw has heard by itself in a private chat", in.next().Transcript, `say "hi"`)
}
