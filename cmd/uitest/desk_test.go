//go:build e2e

package uitest

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// A desk is a dashboard in a pane, with its own bridge and no chat.
type desk struct {
	*rig.Pane
	t    *testing.T
	home *rig.Home
	tmux *rig.Tmux
}

func sit(t *testing.T, width, height int) *desk {
	t.Parallel()
	d := &desk{t: t, home: rig.NewHome(t)}
	d.tmux = rig.NewTmux(t, d.home)
	d.Pane = d.tmux.Start(d.home.Dir, width, height, "sh", "-c", `"$0"; echo "exit $?"; read -r _`, rig.Binary(t))
	d.WaitFor("Nothing is waiting")
	return d
}

// ask opens a request, as an agent does with a notice.
func (d *desk) ask(command string) {
	notice, err := json.Marshal(state.Notice{Format: state.ConfirmRequest, Command: command})
	if err != nil {
		d.t.Fatal(err)
	}
	notify := d.home.Command(rig.Binary(d.t), "notify")
	notify.Stdin = strings.NewReader(string(notice))
	if out, err := notify.CombinedOutput(); err != nil {
		d.t.Fatalf("notify: %v\n%s", err, out)
	}
	d.WaitFor("n reject")
}

// alone presses a key after the pause that a person has to make.
func (d *desk) alone(key string) {
	time.Sleep(700 * time.Millisecond)
	d.Press(key)
}

// settles checks how the newest request ended.
func (d *desk) settles(want state.Outcome) {
	d.t.Helper()
	d.WaitFor("Nothing is waiting")
	var history []state.Request
	out, err := d.home.Command(rig.Binary(d.t), "history", "--json").Output()
	if err != nil || json.Unmarshal(out, &history) != nil || len(history) == 0 {
		d.t.Fatalf("history: %v\n%s", err, out)
	}
	if r := history[0]; r.Outcome != want || r.Answer.Place != state.InDashboard {
		d.t.Fatalf("%q was %s in %s, want %s", r.Command, r.Outcome, r.Answer.Place, want)
	}
}

func (d *desk) format(format string) string { return d.tmux.Run("display", "-p", "-t", d.ID, format) }
