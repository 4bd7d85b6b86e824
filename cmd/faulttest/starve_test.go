//go:build e2e

package faulttest

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/rig"
)

func TestTheRest(t *testing.T) {
	faults := map[string]func(*testing.T){"a dashboard takes over": takeOver, "a full disk": fullDisk}
	if *all {
		maps.Copy(faults, map[string]func(*testing.T){
			"the bridge is killed behind a gateway":          killTheBridgeBehindAGateway,
			"the bridge is killed with an answer on its way": killTheBridgeWithAnAnswerOnItsWay,
			"the gateway is killed":                          killTheGateway,
			"OpenCode is killed":                             killOpenCode,
			"the daemon is killed":                           killOpenCode2sDaemon,
			"a send hangs":                                   hangingSend,
			"an outage":                                      outage,
			"sleep":                                          sleep,
			"a dashboard stops reading":                      deafDashboard,
			"a damaged database":                             damagedDatabase,
			"50 MB of text":                                  flood,
		})
	}
	for name, fault := range faults {
		t.Run(name, fault)
	}
}

func takeOver(t *testing.T) {
	t.Parallel()
	s := &scene{Desk: rig.NewDesk(t), t: t}
	s.UseBot(botapi.Owner)
	first := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	card := s.start(rig.OpenCode1).toCard()
	second := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	second.WaitFor("echo once")
	first.Kill()
	s.Owner.Presses(card, "RUN")
	s.finish(card)
	second.WaitFor("Nothing is waiting")
}

func hangingSend(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	s.Telegram.Hang("sendMessage", 2)
	card := s.toCard()
	s.Owner.Presses(card, "RUN")
	s.finish(card)
}

func outage(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	s.Owner.Says(task)
	s.Telegram.Next("Sent to")
	s.Telegram.Outage(true)
	began := time.Now()
	s.Model.Release("start")
	s.Until("the outage to show", func(now state.Status) bool { return down(now, "telegram") && len(now.Pending) == 1 })
	time.Sleep(time.Until(began.Add(15 * time.Second))) // The outage's length.
	s.Telegram.Outage(false)
	card := s.Telegram.Next("🔴")
	t.Logf("the card came %v after a 15 s outage began", card.At.Sub(began).Round(100*time.Millisecond))
	s.Owner.Presses(card, "RUN")
	s.finish(card)
}

// sleep freezes the bridge and OpenCode for longer than a poll, whose connection is then dead.
func sleep(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	card := s.toCard()
	polls := len(s.Telegram.Calls("getUpdates"))
	s.Telegram.Hang("getUpdates", 1)
	s.Stranger.Says("hello")
	s.Telegram.WaitCalls("getUpdates", polls+1)
	thawAgent := s.freeze(s.Until("the status", func(state.Status) bool { return true }).Agents[0].PID)
	thawBridge := s.freeze(s.bridge.PID)
	s.Owner.Presses(card, "RUN")
	time.Sleep(45 * time.Second) // The sleep's length.
	thawBridge()
	thawAgent()
	s.finish(card)
}

func deafDashboard(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	dashboard := s.Tmux.Start(s.Dir, 80, 24, s.Binary)
	dashboard.WaitFor("Nothing is waiting")
	thaw := s.freeze(dashboard.PID)
	// Each state is now far larger than a socket's buffer.
	notice, err := s.Bridge.Notify(t.Context(), state.Notice{Format: state.ConfirmRequest, Command: strings.Repeat("true; ", 150_000)})
	if err != nil {
		t.Fatal(err)
	}
	s.Owner.Presses(s.Telegram.Next("🔴", notice.Request.ID), "REJECT")
	card := s.toCard()
	s.Owner.Presses(card, "RUN")
	s.finish(card)
	thaw()
	dashboard.WaitFor("Nothing is waiting")
}

func fullDisk(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	card := s.toCard()
	free := fillDisk(t, s.bridge.PID)
	s.Owner.Presses(card, "RUN")
	s.Until("the full disk to show", func(now state.Status) bool { return down(now, "database") })
	if out, err := s.Try("", "approve", s.Pending("echo once").ID); err == nil || s.Made("shop/ran.txt") {
		t.Fatalf("an answer counted that could not be stored: %s", out)
	}
	free()
	s.finish(card)
}

func damagedDatabase(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	old := s.toCard()
	s.bridge.Kill()
	rubbish := bytes.Repeat([]byte("rubbish "), 4096)
	for _, name := range []string{"kirohook.db", "kirohook.db-wal"} {
		if err := os.WriteFile(s.State(name), rubbish, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.Serve()
	card := s.Telegram.Next("🔴")
	s.Owner.Presses(old, "RUN")
	s.Telegram.Next("no longer works")
	s.Telegram.Delete(old)
	s.Owner.Presses(card, "RUN")
	s.finish(card)
	aside, _ := filepath.Glob(s.State("kirohook.db.damaged-*[0-9]"))
	if kept, err := os.ReadFile(append(aside, "")[0]); err != nil || !bytes.Equal(kept, rubbish) || !strings.Contains(s.Run("status"), "damaged") {
		t.Errorf("the damaged file is not kept and named: %v, %v", aside, err)
	}
}

func flood(t *testing.T) {
	s := withBot(t).start(rig.OpenCode1)
	s.Telegram.Patience(15 * time.Minute)
	s.Owner.Says("stream 50")
	s.Telegram.Next("📋")
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.bridge.PID))
	for line := range strings.Lines(string(status)) {
		if strings.HasPrefix(line, "VmHWM") {
			t.Log("the bridge's peak,", strings.Join(strings.Fields(line), " "))
		}
	}
	if file := s.Telegram.WaitFor("the report's file", func(m botapi.Message) bool { return m.File != nil }).File; len(file.Data) > 2<<20 {
		t.Errorf("the bridge held %d bytes of it", len(file.Data))
	}
}

func down(now state.Status, name string) bool {
	return slices.ContainsFunc(now.Links, func(link state.Link) bool { return link.Name == name && link.Health == state.Down })
}
