//go:build e2e

package dashboard

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func TestKeys(t *testing.T) {
	d := startDashboard(t, 44, 24)
	d.ask("touch one")
	d.pressAfterPause("y")
	d.wantOutcome(state.Approved)

	d.ask("git push --force")
	d.pressAfterPause("y")
	d.WaitFor("High risk")
	d.pressAfterPause("Escape")
	d.WaitGone("High risk")
	d.pressAfterPause("y")
	d.WaitFor("High risk")
	d.pressAfterPause("Enter")
	d.wantOutcome(state.Approved)

	d.Press("?")
	d.WaitFor("Make a rule")
	d.Press("q")
	d.WaitFor("exit 0")
	if modes := d.tmuxFormat("#{alternate_on} #{mouse_any_flag}"); modes != "0 0" {
		t.Errorf("the alternate screen and the mouse were left as %s", modes)
	}
}

func TestStrayTypingAndAPasteAnswerNothing(t *testing.T) {
	d := startDashboard(t, 60, 20)
	d.ask("touch one")
	for _, stray := range []func(){
		func() { d.Type("yes") }, func() { d.Press("y", "Enter") }, func() { d.Paste("y") }, func() { d.Type("好的") },
	} {
		d.Press("Up")
		d.WaitGone("Ignored")
		pause() // With no pause, any key would be ignored.
		stray()
		d.WaitFor("Ignored")
	}
	d.pressAfterPause("n")
	d.wantOutcome(state.Rejected)
}

func TestEscapeSequencesStayTextAndARequestRings(t *testing.T) {
	d := startDashboard(t, 160, 50)
	if d.tmuxFormat("#{window_bell_flag}") != "0" {
		t.Fatal("the bell rang before any request")
	}
	title := d.tmuxFormat("#{pane_title}")
	d.ask("echo \x1b[2J\x1b]2;taken\x1b\\ \rsafe \u202etxt")
	d.WaitFor("echo ⟨U+001B⟩[2J⟨U+001B⟩]2;taken⟨U+001B⟩\\ ⟨U+000D⟩safe")
	d.WaitFor("⟨U+202E⟩txt")
	rig.Eventually(t, "the bell", func() bool { return d.tmuxFormat("#{window_bell_flag}") == "1" })
	if now := d.tmuxFormat("#{pane_title}"); now != title {
		t.Errorf("the command set the title to %q", now)
	}
}

func TestResizingKeepsTheColumnsStraight(t *testing.T) {
	d := startDashboard(t, 160, 50)
	d.ask("echo " + strings.Repeat("中文目录🚀 e\u0301 ", 12) + "👩\u200d💻 ⚠\ufe0f END")
	for _, size := range [][2]int{{44, 24}, {61, 20}, {160, 50}} {
		d.Resize(size[0], size[1])
		d.Until("a frame that fills the pane", func(screen string) bool {
			rows := strings.Split(screen, "\n")
			if len(rows) != size[1] || !strings.Contains(screen, "END") {
				return false
			}
			for _, row := range rows[1 : len(rows)-1] {
				if ansi.StringWidthWc(row) != size[0] || strings.TrimRight(row, "│┤╮╯") == row {
					return false
				}
			}
			return true
		})
	}
}

func TestASecondDashboardTakesOver(t *testing.T) {
	d := startDashboard(t, 60, 20)
	d.ask("touch one")
	first := d.Pane
	d.Pane = d.machine.Tmux.Start(d.machine.Dir, 60, 20, d.machine.Binary)
	d.WaitFor("touch one")
	first.Kill()
	d.machine.Pending("touch one")
	d.WaitGone("Reconnecting")
	d.pressAfterPause("n")
	d.wantOutcome(state.Rejected)
}
