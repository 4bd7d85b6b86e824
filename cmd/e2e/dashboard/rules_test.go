//go:build e2e

package dashboard

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func TestALevelAndARuleFromTheKeyboard(t *testing.T) {
	d := startDashboard(t, 80, 24)
	desk := d.machine
	d.WaitFor("auto off")
	d.pressAfterPause("A")
	d.WaitFor("no sandbox")
	d.Press("Down", "Down", "Right", "Right")
	d.WaitFor("Enter switches to work in all projects, for 2h.")
	d.pressAfterPause("Enter")
	d.WaitFor("auto work 2h")

	openCode := desk.OpenCode(rig.OpenCode1, "shop")
	desk.Connected(1)
	openCode.Submit("run touch routine ;; run bd list --open ;; run bd list --closed ;; run frobnicate")
	d.WaitFor("Not covered: bd")
	if !desk.Made("shop/routine") {
		t.Error("the routine step did not run")
	}
	d.pressAfterPause("a")
	d.WaitFor("p this project")
	d.pressAfterPause("Escape")
	d.WaitGone("p this project")
	if out := desk.Run("approve", desk.Pending("bd list").ID, "--always"); !strings.Contains(out, "bd list *\nThat is now a rule for this project") {
		t.Errorf("approve --always said %q", out)
	}
	d.WaitFor("$ frobnicate")
	d.pressAfterPause("a")
	d.WaitFor("p this project")
	d.pressAfterPause("p")
	desk.Until("the turn's end", func(now state.Status) bool { return len(now.Pending) == 0 })
	d.WaitFor("Nothing is waiting")
	d.WaitFor("» bd list *")
	d.WaitFor("exit 127")
	d.pressAfterPause("Enter")
	d.WaitFor("frobnicate: command not found")
	d.WaitFor("✓ you")
	d.Press("Tab")
	d.WaitFor("the file is binary, empty")
	d.pressAfterPause("4")
	d.WaitFor("by rule")
	d.Press("R")
	d.WaitFor("Rules 2")
	d.Press("d")
	d.WaitFor("Enter removes the rule")
	d.pressAfterPause("Enter")
	d.WaitFor("Rules 1")
	if out := desk.Run("history"); !strings.Contains(out, "rule: bd list *") || !strings.Contains(out, "rule: auto work") {
		t.Errorf("the history does not name the rules:\n%s", out)
	}
}
