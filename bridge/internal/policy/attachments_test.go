package policy

import (
	"testing"

	"kirohook/bridge/state"
)

func TestTheAgentMayReadWhatAPersonSentAndNothingBesideIt(t *testing.T) {
	w := newWorld(t)
	const own, sent = "~/.local/state/kirohook/", "~/.local/state/kirohook/attachments/kirohook-attachment-1/"
	for _, file := range []string{own + "bridge.log", own + "saved/a", sent + "big.log", sent + "data.json", sent + "a.zip"} {
		w.write(file, "x")
	}
	w.link(sent+"link", "../../bridge.log")
	for command, allowed := range map[string]bool{
		"tail " + sent + "big.log": true, "head " + sent + "data.json": true, "ls " + sent: true, "cp " + sent + "a.zip .": true,
		"cat " + sent + "../../bridge.log": false, "cat " + sent + "link": false, "cat " + own + "saved/a": false,
		"grep -r x " + own: false, "cp README " + sent + "../../kirohook.db": false,
	} {
		if got := w.decide(w.command(command), state.LevelWork); (got.Action == state.Allow) != allowed {
			t.Errorf("%s: %+v", command, got)
		}
	}
	read := state.Request{
		Kind: state.KindOutside, Directory: w.project, Root: "root", Targets: []string{w.path(sent)},
		Behind: &state.Behind{Kind: "read", Targets: []string{w.path(sent + "big.log")}},
	}
	if got := w.decide(read, state.LevelRead); got.Action != state.Allow {
		t.Errorf("the read tool: %+v", got)
	}
}
