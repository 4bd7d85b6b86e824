//go:build e2e

package dashboard

import (
	"encoding/json"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// A dashboard runs in a tmux pane, with its own bridge and no chat.
type dashboard struct {
	*rig.Pane
	t       *testing.T
	machine *rig.Desk
}

func startDashboard(t *testing.T, width, height int) *dashboard {
	t.Parallel()
	d := &dashboard{t: t, machine: rig.NewDesk(t)}
	d.Pane = d.machine.Tmux.Start(d.machine.Dir, width, height, "sh", "-c", `"$0"; echo "exit $?"; read -r _`, d.machine.Binary)
	d.WaitFor("Nothing is waiting")
	return d
}

// ask opens a request, as an agent does with a notice.
func (d *dashboard) ask(command string) {
	notice, err := json.Marshal(state.Notice{Format: state.ConfirmRequest, Command: command})
	if err != nil {
		d.t.Fatal(err)
	}
	if out, err := d.machine.Try(string(notice), "notify"); err != nil {
		d.t.Fatalf("notify: %v\n%s", err, out)
	}
	d.WaitFor("n reject")
}

// pause waits out the quiet time that the dashboard wants before a key that answers.
// The screen does not show when that time is over, so there is no condition to wait on.
func pause() { time.Sleep(700 * time.Millisecond) }

func (d *dashboard) pressAfterPause(key string) {
	pause()
	d.Press(key)
}

// wantOutcome checks how the newest request ended.
func (d *dashboard) wantOutcome(want state.Outcome) {
	d.t.Helper()
	d.WaitFor("Nothing is waiting")
	history, err := d.machine.Bridge.History(d.t.Context(), "", 1)
	if err != nil || len(history) == 0 || history[0].Answer == nil {
		d.t.Fatalf("the history has no answer: %+v, %v", history, err)
	}
	if r := history[0]; r.Outcome != want || r.Answer.Place != state.InDashboard {
		d.t.Fatalf("%q was %s in %s, want %s", r.Command, r.Outcome, r.Answer.Place, want)
	}
}

func (d *dashboard) tmuxFormat(format string) string {
	return d.machine.Tmux.Run("display", "-p", "-t", d.ID, format)
}
