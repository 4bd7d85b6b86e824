//go:build e2e

package upgrade

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

const pluginFile = ".config/opencode/plugins/kiro-hook.js"

func TestTodaysBinaryTakesOverFromTheReleasedOne(t *testing.T) {
	releasedSource(t)
	t.Parallel()
	d := rig.NewDesk(t)
	d.UseBot(faketelegram.Owner)
	tg, today := d.Telegram, d.Binary

	// The released binary installs its plugin, and gets as far as a turn's second card.
	d.Binary = tool(t, "RELEASED", "kirohook")
	released := d.Serve()
	d.OpenCode(rig.OpenCode1, "shop")
	d.Connected(1)
	plugin, before := read(t, d.Path(pluginFile)), d.Status()
	d.Owner.Says("Tidy the shop\nrun echo 1 >> settled.txt\nrun echo 2 >> open.txt\nrun echo 3 >> later.txt\nsay All tidy.")
	settled := tg.Next("🔴", "settled.txt")
	d.Owner.Presses(settled, "RUN")
	tg.WaitEdit(settled, "✅")
	open := tg.Next("🔴", "open.txt")
	id := d.Pending("open.txt").ID
	// A task this old stays in the database until the person says to start it.
	d.Owner.Ago(time.Hour).Says("say The waiting task ran.")
	waiting := tg.Next("Start it now?")
	d.Until("a waiting task and an empty outbox", func(now state.Status) bool { return now.Tasks == 1 && rig.Delivered(now) })

	// It is stopped with a message that Telegram could not take.
	tg.Outage(true)
	if out, err := d.Try(`{"format":"error","message":"written before the upgrade"}`, "notify"); err != nil {
		t.Fatalf("notify: %v\n%s", err, out)
	}
	d.Until("the message to wait", func(now state.Status) bool { return !rig.Delivered(now) })
	if err := syscall.Kill(released.PID, syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	rig.Eventually(t, "the released bridge to stop", released.Dead)
	tg.Outage(false)
	if sent := tg.Sent("written before the upgrade"); len(sent) > 0 {
		t.Fatalf("the released bridge sent the message: %v", sent)
	}

	d.Binary = today
	d.Serve()
	tg.Next("❌", "written before the upgrade")
	d.Connected(1)
	if now := d.Status(); now.Version == before.Version || now.Agents[0].PID != before.Agents[0].PID {
		t.Fatalf("want another bridge with the same OpenCode, got\n%+v\nafter\n%+v", now, before)
	}
	if request := d.Pending("open.txt"); request.ID != id || d.Made("shop/open.txt") {
		t.Fatalf("the request %s did not stay open as it was: %+v", id, request)
	}

	// The old cards' buttons still name their requests.
	d.Owner.Presses(settled, "REJECT")
	tg.Next("already settled", "settled.txt")
	d.Owner.Presses(open, "RUN")
	if edited := tg.WaitEdit(open, "✅"); len(edited.Buttons) > 0 {
		t.Errorf("the old card kept its buttons: %v", edited)
	}

	// The old plugin carries a new request, the end of the turn, and the task that waited.
	d.Owner.Presses(tg.Next("🔴", "later.txt"), "RUN")
	tg.Next("📋", "All tidy.", "shop · Tidy the shop")
	d.Owner.Presses(waiting, "Start")
	tg.Next("📋", "The waiting task ran.")
	d.AtRest()

	for file, text := range map[string]string{"settled.txt": "1\n", "open.txt": "2\n", "later.txt": "3\n"} {
		d.Holds("shop/"+file, text)
	}
	for text, want := range map[string]int{"🔴": 0, "❌": 1, "📋": 2} {
		if got := len(tg.Sent(text)); got != want {
			t.Errorf("%d messages hold %q, want %d", got, text, want)
		}
	}
	if cards := slices.DeleteFunc(tg.Calls("sendMessage"), func(call faketelegram.Call) bool {
		return !strings.Contains(call.Params["text"], "🔴")
	}); len(cards) != 3 {
		t.Errorf("%d cards were sent for 3 requests", len(cards))
	}
	if history := d.Run("history"); strings.Count(history, "approved") != 3 {
		t.Errorf("the history lacks an answer:\n%s", history)
	}
	if read(t, d.Path(pluginFile)) != plugin {
		t.Error("the released plugin was replaced")
	}
}
