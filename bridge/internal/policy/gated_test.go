package policy

import (
	"testing"

	"kirohook/bridge/state"
)

func TestWhatIsInsideAGatedToolCanStopItButNotAllowIt(t *testing.T) {
	w := newWorld(t)
	call := func(inside state.Behind) state.Request {
		return state.Request{Kind: "runner", Gated: "runner", Command: "runner {}", Directory: w.project, Behind: &inside}
	}
	runs := func(command string) state.Request { return call(state.Behind{Kind: state.KindBash, Command: command}) }
	changes := call(state.Behind{Kind: state.KindEdit, Targets: []string{w.path("db/a.sql")}})
	anyInput := state.Rule{Action: state.Allow, Kind: "runner"}
	for _, c := range []struct {
		name    string
		request state.Request
		rules   []state.Rule
		want    state.Action
	}{
		{"the level", runs("ls"), nil, state.Ask},
		{"an allow rule for the command", runs("ls"), []state.Rule{{Action: state.Allow, Command: "ls *"}}, state.Ask},
		{"an allow rule for the path", changes, []state.Rule{{Action: state.Allow, Path: "db/*"}}, state.Ask},
		{"a rule for the tool", runs("ls"), []state.Rule{anyInput}, state.Allow},
		{"a deny rule", runs("cd a && npm install x"), []state.Rule{anyInput, {Action: state.Deny, Command: "npm install *"}}, state.Deny},
		{"a rule for the file", changes, []state.Rule{anyInput, {Action: state.Deny, Path: "db/*"}}, state.Ask},
		{"a high risk", runs("rm -rf build"), []state.Rule{anyInput}, state.Ask},
		{"typing", runs("tmux send -t a ls"), []state.Rule{anyInput}, state.Ask},
	} {
		if got := w.decide(c.request, state.LevelWork, c.rules...); got.Action != c.want {
			t.Errorf("%s: %s (%s), want %s", c.name, got.Action, got.Why.English, c.want)
		}
	}
}

func TestNoRuleTypesIntoATerminal(t *testing.T) {
	w := newWorld(t)
	for _, command := range []string{
		"tmux send-keys -t a ls Enter", "tmux send -t a ls", "tmux -L x send-k ls", "tmux paste-buffer -t a", "tmux pasteb",
		"tmux new -d -s a ';' send-keys ls Enter", "tmux if-shell true 'send-keys ls'", "tmux new -d 'tmux send-keys ls'",
		`tmux if true $'ls\nsend-keys ls'`, `tmux if true $'send-keys\tls'`, `tmux if true '"send-keys" ls'`, `tmux if true '{send-keys ls}'`,
	} {
		r := w.command(command)
		r.Gated = "interactive_bash"
		rules := []state.Rule{{Action: state.Allow, Command: "tmux *"}, {Action: state.Allow, Command: command, Exact: true}}
		if got := w.decide(r, state.LevelWork, rules...); got.Action != state.Ask || got.Offer != nil {
			t.Errorf("%s: %s, with the offer %v", command, got.Action, got.Offer)
		}
	}
}
