// Package machine asks the computer itself: whether a process runs, whether
// the person is at it, and that it stay awake.
package machine

import (
	"errors"
	"syscall"
	"time"

	"kirohook/bridge/state"
)

// Alive reports whether an OpenCode's process still runs. When in doubt it
// does, since only a certain end may withdraw a request.
func Alive(agent state.Agent) bool {
	if agent.PID <= 0 {
		return time.Since(agent.Seen) < 24*time.Hour
	}
	if errors.Is(syscall.Kill(agent.PID, 0), syscall.ESRCH) {
		return false
	}
	started, zombie, err := inspect(agent.PID)
	// One that started after we last saw OpenCode has only been given its number, as after a reboot.
	return err != nil || !zombie && !started.After(agent.Seen.Add(time.Minute))
}
