//go:build e2e

package faults

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

var all = flag.Bool("all", false, "run every fault, not a sample")

func TestMain(m *testing.M) {
	defer rig.StopShared()
	m.Run()
}

// task has the model wait before and after its command, so that a test can cause a
// fault at each stage of the turn.
const task = "hold start\nrun echo once >> ran.txt\nhold end\nsay The work is done."

// A scenario is a desk, with the panes of the programs that a fault may hit.
type scenario struct {
	*rig.Desk
	t                *testing.T
	bridge, opencode *rig.Pane
}

// withBot is a bridge with a bot of its own, and no OpenCode yet.
func withBot(t *testing.T) *scenario {
	t.Parallel()
	s := &scenario{Desk: rig.NewDesk(t), t: t}
	s.Tmux.Freezable = true
	s.UseBot(faketelegram.Owner)
	s.bridge = s.Serve()
	return s
}

func (s *scenario) startOpenCode(version string) *scenario {
	s.opencode = s.OpenCode(version, "shop")
	s.Connected(1)
	return s
}

// startTaskAndWaitForCard gives the task and waits for its card.
func (s *scenario) startTaskAndWaitForCard() faketelegram.Message {
	s.Owner.Says(task)
	s.Model.Release("start")
	card := s.Telegram.Next("🔴")
	s.waitDelivered()
	return card
}

// waitDelivered waits until the bridge knows that its messages arrived. If it were
// killed before that, it would rightly send them again.
func (s *scenario) waitDelivered() { s.Until("the outbox to empty", rig.Delivered) }

// finishTask lets the turn end, and checks that the command ran once, and that the chat was told once.
func (s *scenario) finishTask(card faketelegram.Message) {
	s.t.Helper()
	s.Model.Release("end")
	s.Telegram.Wait("📋", "The work is done.")
	s.AtRest()
	s.Holds("shop/ran.txt", "once\n")
	if closed := s.Telegram.WaitEdit(card, "✅"); len(closed.Buttons) > 0 {
		s.t.Errorf("the card kept its buttons: %v", closed)
	}
	if reports, cards := s.Telegram.Sent("📋"), s.Telegram.Sent("🔴"); len(reports) != 1 || len(cards) != 0 {
		s.t.Errorf("%d reports and %d open cards, want 1 and 0", len(reports), len(cards))
	}
	starts := 0
	for _, request := range s.Model.Requests() {
		if request.Step == 0 {
			starts++
		}
	}
	if starts != 1 {
		s.t.Errorf("the task reached the model %d times", starts)
	}
}

// freeze stops a process, as a sleeping laptop does. The function that it returns
// checks that the process is still stopped, and wakes it.
func (s *scenario) freeze(pid int) (thaw func()) {
	signal := func(signal syscall.Signal) {
		if err := syscall.Kill(pid, signal); err != nil {
			s.t.Fatal(err)
		}
	}
	stopped := func() bool {
		status, err := s.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
		return err == nil && strings.Contains(string(status), "T")
	}
	signal(syscall.SIGSTOP)
	rig.Eventually(s.t, "the process to stop", stopped)
	return func() {
		if !stopped() {
			s.t.Fatal("something woke the frozen process")
		}
		signal(syscall.SIGCONT)
	}
}

func (s *scenario) freezeOpenCode() (thaw func()) { return s.freeze(s.Status().Agents[0].PID) }

func linkIsDown(now state.Status, name string) bool {
	return slices.ContainsFunc(now.Links, func(link state.Link) bool { return link.Name == name && link.Health == state.Down })
}
