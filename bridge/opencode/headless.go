package opencode

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// isHeadless reports whether OpenCode's arguments are those of `opencode run`, which has no person at a screen.
func isHeadless(args []string) bool {
	i := slices.Index(args, "run")
	// After any other option, the word is that option's value.
	return i > 0 && !slices.Contains(args[:i], "--") && (!strings.HasPrefix(args[i-1], "-") || strings.Contains(args[i-1], "=") ||
		slices.Contains([]string{"--print-logs", "--pure", "--auto"}, args[i-1]))
}

// overheard describes a turn from its events alone. `opencode run` exits as soon as
// its session is idle, too soon to be asked. The files that changed are not known.
func (p *progress) overheard(e ending, cause *failure) *state.Turn {
	last := e.last.written
	if last.id = e.last.message; last.id == "" && cause == nil {
		return nil
	}
	if cause != nil {
		last.result = ""
	}
	last.created, last.completed, last.cost = p.began.UnixMilli(), e.at, e.last.spent
	if p.began.IsZero() || p.began.After(time.UnixMilli(e.at)) {
		last.created = e.at
	}
	return new(summarise([]message{last}, cause))
}
