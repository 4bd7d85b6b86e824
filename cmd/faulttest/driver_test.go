//go:build e2e

package faulttest

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/botapi"
	"kirohook/cmd/internal/rig"
)

var all = flag.Bool("all", false, "run every fault, not a sample")

func TestMain(m *testing.M) {
	defer rig.StopShared()
	m.Run()
}

// task passes through every stage, and stops at each until it is let go.
const task = "hold start\nrun echo once >> ran.txt\nhold end\nsay The work is done."

type scene struct {
	*rig.Desk
	t                *testing.T
	bridge, opencode *rig.Pane
}

// withBot is a bridge with a bot of its own, and no OpenCode yet.
func withBot(t *testing.T) *scene {
	t.Parallel()
	s := &scene{Desk: rig.NewDesk(t), t: t}
	s.Tmux.Freezable = true
	s.UseBot(botapi.Owner)
	s.bridge = s.Serve()
	return s
}

func (s *scene) start(version string) *scene {
	s.opencode = s.OpenCode(version, "shop")
	s.Connected(1)
	return s
}

// toCard gives the task and waits for its card.
func (s *scene) toCard() botapi.Message {
	s.Owner.Says(task)
	s.Model.Release("start")
	card := s.Telegram.Next("🔴")
	s.delivered()
	return card
}

// delivered waits until the bridge knows that its messages arrived, since one
// whose result was unknown may rightly come twice.
func (s *scene) delivered() { s.Until("the outbox to empty", rig.Delivered) }

// finish checks that the command ran once, and that the chat was told once.
func (s *scene) finish(card botapi.Message) {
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

// freeze stops a process, as sleep does, and returns what checks that it stayed so and wakes it.
func (s *scene) freeze(pid int) (thaw func()) {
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

func (s *scene) freezeOpenCode() (thaw func()) { return s.freeze(s.Status().Agents[0].PID) }

func down(now state.Status, name string) bool {
	return slices.ContainsFunc(now.Links, func(link state.Link) bool { return link.Name == name && link.Health == state.Down })
}
