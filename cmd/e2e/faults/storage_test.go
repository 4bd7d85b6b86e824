//go:build e2e

package faults

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func fullDisk(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	card := s.startTaskAndWaitForCard()
	free := fillDisk(t, s.bridge.PID)
	s.Owner.Presses(card, "RUN")
	s.Until("the full disk to show", func(now state.Status) bool { return linkIsDown(now, "database") })
	if out, err := s.Try("", "approve", s.Pending("echo once").ID); err == nil || s.Made("shop/ran.txt") {
		t.Fatalf("an answer counted that could not be stored: %s", out)
	}
	free()
	s.finishTask(card)
}

func damagedDatabase(t *testing.T) {
	s := withBot(t).startOpenCode(rig.OpenCode1)
	old := s.startTaskAndWaitForCard()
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
	s.finishTask(card)
	aside, _ := filepath.Glob(s.State("kirohook.db.damaged-*[0-9]"))
	if kept, err := os.ReadFile(append(aside, "")[0]); err != nil || !bytes.Equal(kept, rubbish) || !strings.Contains(s.Run("status"), "damaged") {
		t.Errorf("the damaged file is not kept and named: %v, %v", aside, err)
	}
}
