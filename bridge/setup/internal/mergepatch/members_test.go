package mergepatch

import (
	"reflect"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
)

func TestPatchIsIdempotentAndUndone(t *testing.T) {
	pieces := []string{
		`{"plugins": {"allow": ["other"]}}`, `{"plugins": {"entries": {"kirohook": {"enabled": false}}}}`,
		`{"hooks": {"enabled": false, "internal": {"enabled": true}}}`, `{"hooks": {"internal": {"entries": {"mine": {}}}}}`,
		`{"channels": {"telegram": {"groupPolicy": "open"}}}`, `{"channels": {"telegram": {"groups": {"*": {"requireMention": true}}}}}`,
		`{"channels": {"telegram": {"groups": {"-5": {"requireMention": true}}}}}`, `{"messages": {"inbound": {"byChannel": {"telegram": 500}}}}`,
	}
	for chosen := range 1 << len(pieces) {
		before := Object{}
		for i, piece := range pieces {
			if chosen>>i&1 == 1 {
				before = Apply(before, parse(t, piece))
			}
		}
		now, recorded := before, []Member(nil)
		for _, options := range []openclaw.Options{{Token: "t"}, {Chat: state.Address{Chat: -5}}, {Chat: state.Address{Chat: -6, Topic: 2}, Lang: "zh"}} {
			members := Differences("f", now, openclaw.ConfigPatch(now, options))
			for _, m := range members {
				recorded = Remember(recorded, m)
			}
			now = Apply(now, Between(now, Apply(now, openclaw.ConfigPatch(now, options))))
			if again := Differences("f", now, openclaw.ConfigPatch(now, options)); len(again) > 0 {
				t.Fatalf("a second run on %s changes %v", Encode(before), again[0].Path)
			}
		}
		if after := Apply(now, Undo(now, recorded)); !reflect.DeepEqual(after, before) {
			t.Fatalf("%s came back as %s", Encode(before), Encode(after))
		}
	}
}

func TestUndoKeepsLaterEntriesOfAList(t *testing.T) {
	added := Member{Path: []string{"allow"}, Value: []byte(`["a","kirohook"]`), Was: []byte(`["a"]`)}
	if got := Encode(Undo(Object{"allow": []any{"a", "kirohook", "b"}}, []Member{added})); string(got) != `{"allow":["a","b"]}` {
		t.Errorf("got %s", got)
	}
}
