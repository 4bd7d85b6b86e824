package policy_test

import (
	"fmt"
	"testing"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
)

func approvedIn(folder, command string, times int) policy.Answered {
	request := state.Request{Kind: state.KindBash, Command: command, Directory: folder}
	return policy.Answered{Request: request, Terms: policy.Terms{Level: state.LevelWork, Folder: folder}, Times: times}
}

func TestNoRuleIsSuggestedThatWouldCoverWhatACardShowedAsHigh(t *testing.T) {
	folder := t.TempDir()
	history := []policy.Answered{approvedIn(folder, "bd show 1", 9), approvedIn(folder, "bd list", 5)}
	if got := policy.Suggest(history); len(got) != 2 {
		t.Fatalf("got %+v", got)
	}
	for command, want := range map[string]string{"bd show 2": "bd list *", "bd show 2 && bd list": "bd show *"} {
		high := approvedIn(folder, command, 1)
		high.High = true
		if got := policy.Suggest(append(history, high)); len(got) != 1 || got[0].Rule.Command != want {
			t.Errorf("after %q, got %+v", command, got)
		}
	}
}

func BenchmarkSuggest(b *testing.B) {
	folder, history := b.TempDir(), []policy.Answered(nil)
	for i := range 1000 {
		history = append(history, approvedIn(folder, fmt.Sprintf("git status && tool%d show %d | head", i%40, i), 1))
	}
	for b.Loop() {
		policy.Suggest(history)
	}
}
