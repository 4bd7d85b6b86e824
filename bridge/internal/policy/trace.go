package policy

import (
	"cmp"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

type (
	// A Trace is what a command may do, in order.
	Trace = shell.Trace
	// A Step is one call of a trace, or one file that it replaces.
	Step = shell.Step
	// A Script is shell text that a command runs by a name.
	Script = shell.Script
)

// Follow traces the command of a request, through its wrappers and scripts. folder is the root
// session's. The trace is empty for a request with no command. A blind trace takes the disk for empty.
func Follow(r state.Request, folder string, rules []risk.Rule, blind bool) (t Trace) {
	// The text is a model's and the parser is not ours. A fault in reading it must not take the bridge down.
	defer func() {
		if recover() != nil {
			t = Trace{Partial: true}
		}
	}()
	if r.Kind == state.KindOutside && r.Behind != nil {
		r.Kind, r.Command = r.Behind.Kind, r.Behind.Command
	}
	if r.Kind != state.KindBash {
		return t
	}
	start := cmp.Or(r.Directory, folder)
	m := places.New(cmp.Or(folder, start), blind)
	if r.Uncertain {
		start = ""
	}
	return shell.Follow(m, rules, start, r.Command)
}
