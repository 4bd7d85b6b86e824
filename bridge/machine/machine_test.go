package machine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited for", what)
		}
	}
}

// program puts a shell script of a name first on the PATH, and returns its folder.
func program(t *testing.T, name, script string) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func TestAlive(t *testing.T) {
	child := exec.Command("sleep", "600")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	agent := state.Agent{PID: child.Process.Pid, Seen: time.Now()}
	if !Alive(agent) {
		t.Error("a running process is gone")
	}
	if Alive(state.Agent{PID: agent.PID, Seen: time.Now().Add(-time.Hour)}) {
		t.Error("a process that only has an old OpenCode's number counts as it")
	}
	_ = child.Process.Kill()
	eventually(t, "a process that nobody has reaped to be gone", func() bool { return !Alive(agent) })
	if _ = child.Wait(); Alive(agent) {
		t.Error("a reaped process is alive")
	}
}

func TestAtDesk(t *testing.T) {
	for idle, want := range map[time.Duration]bool{5 * time.Second: true, 5 * time.Minute: false} {
		program(t, "tmux", fmt.Sprint(`[ "$2" = /its/socket ] && echo 1 && echo `, time.Now().Add(-idle).Unix()))
		if got := AtDesk(t.Context(), state.Agent{Tmux: "/its/socket"}); got != want {
			t.Errorf("idle for %v: got %v", idle, got)
		}
	}
}

func TestKeepAwakeRunsCaffeinateOnlyWhileNeeded(t *testing.T) {
	note := filepath.Join(program(t, "caffeinate", `echo "$$ $*" > "$0.note"; exec sleep 600`), "caffeinate.note")
	agent := state.Agent{Seen: time.Now()}
	KeepAwake(t.Context(), func(_ context.Context, was bool) bool {
		if was {
			eventually(t, "caffeinate to start", func() bool {
				text, _ := os.ReadFile(note)
				_, err := fmt.Sscanf(string(text), "%d -i -w "+strconv.Itoa(os.Getpid())+"\n", &agent.PID)
				return err == nil
			})
		}
		return was || agent.PID == 0
	})
	if Alive(agent) {
		t.Error("caffeinate still runs")
	}
}
