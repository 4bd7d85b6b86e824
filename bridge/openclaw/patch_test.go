package openclaw

import (
	"encoding/json"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestConfigPatchKeepsWhatTheUserHad(t *testing.T) {
	group, topic := state.Address{Chat: -5}, state.Address{Chat: -5, Topic: 7}
	for _, c := range []struct {
		name, current string
		options       Options
		path, want    string
	}{
		{"no allowlist is started", `{}`, Options{}, "plugins", `{"entries":{"kirohook":{"enabled":true}}}`},
		{"an allowlist grows", `{"plugins":{"allow":["x"]}}`, Options{}, "plugins.allow", `["x","kirohook"]`},
		{"an allowlist grows once", `{"plugins":{"allow":["kirohook"]}}`, Options{}, "plugins.allow", `null`},
		{"the hook is named", `{}`, Options{}, "hooks", `{"internal":{"entries":{"kirohook":{"enabled":true}}}}`},
		{"open discovery is not narrowed", `{"hooks":{"internal":{"enabled":true}}}`, Options{Token: "t"}, "hooks", `{"enabled":true,"token":"t"}`},
		{"the plugin learns its topic", `{}`, Options{Chat: topic, Lang: "zh"}, "plugins.entries.kirohook.config", `{"chat":"-5:topic:7","lang":"zh","topics":false}`},
		{"a private chat has no mention rule", `{}`, Options{Chat: state.Address{Chat: 5}}, "channels", `null`},
		{"closed groups stay closed", `{}`, Options{Chat: group}, "channels.telegram.groups", `{"-5":{"requireMention":false}}`},
		{"open groups stay open", `{"channels":{"telegram":{"groupPolicy":"open"}}}`, Options{Chat: group}, "channels.telegram.groups", `{"*":{},"-5":{"requireMention":false}}`},
		{
			"the wildcard's rules still hold", `{"channels":{"telegram":{"groups":{"*":{"allowFrom":["1"]}}}}}`, Options{Chat: group},
			"channels.telegram.groups", `{"-5":{"allowFrom":["1"],"requireMention":false}}`,
		},
		{"other topics keep their rule", `{}`, Options{Chat: topic}, "channels.telegram.groups.-5", `{"topics":{"7":{"requireMention":false}}}`},
		{"topics take the whole chat", `{}`, Options{Chat: topic, Topics: true}, "channels.telegram.groups.-5", `{"requireMention":false}`},
		{
			"an account's groups count", `{"channels":{"telegram":{"accounts":{"a":{},"b":{"groups":{"-5":{}}}}}}}`, Options{Chat: group},
			"channels.telegram", `{"accounts":{"b":{"groups":{"-5":{"requireMention":false}}}}}`,
		},
		{
			"the paired account's groups count first", `{"channels":{"telegram":{"accounts":{"A":{"groups":{"-5":{}}},"B":{"groups":{"-5":{}}}}}}}`,
			Options{Chat: group, Account: "b"}, "channels.telegram", `{"accounts":{"B":{"groups":{"-5":{"requireMention":false}}}}}`,
		},
	} {
		var current object
		if err := json.Unmarshal([]byte(c.current), &current); err != nil {
			t.Fatal(err)
		}
		before, _ := json.Marshal(current)
		path := strings.Split(c.path, ".")
		got, _ := json.Marshal(at(ConfigPatch(current, c.options), path[:len(path)-1]...)[path[len(path)-1]])
		if string(got) != c.want {
			t.Errorf("%s: %s is %s, want %s", c.name, c.path, got, c.want)
		}
		if after, _ := json.Marshal(current); string(after) != string(before) {
			t.Errorf("%s: the current config became %s", c.name, after)
		}
	}
}
