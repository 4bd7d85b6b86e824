package stake

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/state"
)

// readTmux follows the command that a new session starts with, which is how oh-my-opencode's tmux
// tool runs one. A new window or pane is left out, since its folder is that of another program.
func readTmux(folder string, args []tools.Word) (look func(*survey), risks bool) {
	if len(args) == 0 || args[0].Text != "new-session" && args[0].Text != "new" {
		return nil, false
	}
	a := tools.Parse("-AdDEPX -cefFnstxy= stop", args[1:])
	words, literal := texts(a.Operands)
	if len(words) != 1 || !literal || a.Doubted || strings.HasSuffix(words[0], ";") {
		return nil, false
	}
	inside := state.Request{Kind: state.KindBash, Command: words[0], Directory: folder, Uncertain: folder == "" || a.Has("-c")}
	risks = slices.ContainsFunc(policy.Follow(inside, folder, nil, true).Steps, func(step policy.Step) bool {
		_, risks := read(step)
		return risks
	})
	return func(s *survey) { s.follow(policy.Follow(inside, folder, nil, false)) }, risks
}
