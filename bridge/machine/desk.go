package machine

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// activeWithin is how recently a key must have been pressed in tmux for the person to count as there.
const activeWithin = time.Minute

// AtDesk reports whether the person is active in an OpenCode's tmux, or else the default one.
func AtDesk(ctx context.Context, agent state.Agent) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	args := []string{"list-clients", "-F", "#{client_activity}"}
	if agent.Tmux != "" {
		args = append([]string{"-S", agent.Tmux}, args...)
	}
	out, _ := exec.CommandContext(ctx, "tmux", args...).Output() // With no tmux, nobody is at it.
	for field := range strings.FieldsSeq(string(out)) {
		if seconds, err := strconv.ParseInt(field, 10, 64); err == nil && time.Since(time.Unix(seconds, 0)) < activeWithin {
			return true
		}
	}
	return false
}
