//go:build e2e

package dashboard

import (
	"os"
	"sync/atomic"
	"syscall"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestTheDashboardEndsWhenItsTerminalVanishesWithoutAHangUp(t *testing.T) {
	t.Parallel()
	machine := rig.NewDesk(t)
	pane := machine.Tmux.Start(machine.Dir, 60, 20, "sleep", "600")
	terminal, err := os.OpenFile(machine.Tmux.Run("display", "-p", "-t", pane.ID, "#{pane_tty}"), os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	// In a session of its own, the dashboard gets no signal from the terminal.
	cmd := machine.Command(machine.Binary)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = terminal, terminal, terminal, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	var ended atomic.Bool
	go func() {
		_ = cmd.Wait() // How it ends does not matter, since nobody is left to tell.
		ended.Store(true)
	}()
	pane.WaitFor("Nothing is waiting")
	machine.Tmux.Run("kill-pane", "-t", pane.ID)
	rig.Eventually(t, "the dashboard to end", ended.Load)
}
