package opencode

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestOnlyAnUnknownVersionWarns(t *testing.T) {
	for version, unknown := range map[string]bool{
		"1.1.53": false, "1.7.0": false, "1.19.9": false, "2.2.5": false,
		"1.1.52": true, "1.20.0": true, "2.3.0": true, "3.0.0": true, "local": true, "": true,
	} {
		if got := versionWarnings(version); (got != nil) != unknown {
			t.Errorf("%q gave %v", version, got)
		}
	}
}

func TestAPluginOfAnotherAgeWarnsAndWorks(t *testing.T) {
	for greeting, want := range map[string]string{
		`{"protocol":0,"pid":7,"client":true}`:            "old KiroHook plugin",
		`{"protocol":2,"pid":7,"client":true,"novel":[]}`: "newer KiroHook",
		`{"protocol":1,"pid":7}`:                          "no way to call it",
	} {
		synctest.Test(t, func(t *testing.T) {
			p := plugin(t, greeting)
			p.event("permission.replied", replyEvent)
			got := p.settled(state.Replied)
			if warnings := p.agent.Info().Warnings; len(got) != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
				t.Errorf("%s gave %d events and %q", greeting, len(got), warnings)
			}
			if texts := p.agent.Info().WarningTexts; len(texts) != 1 || !strings.Contains(texts[0].English, want) || !strings.Contains(texts[0].Chinese, "插件") {
				t.Errorf("%s gave the texts %q", greeting, texts)
			}
			broken := !strings.Contains(greeting, "client")
			if _, err := p.agent.List(t.Context(), nil); errors.Is(err, state.ErrRefused) != broken || p.agent.Info().Broken != broken {
				t.Errorf("%s: List gave %v, and the OpenCode is %+v", greeting, err, p.agent.Info())
			}
		})
	}
}

func TestNeverAsks(t *testing.T) {
	all := rule{"*", "*", "allow"}
	for _, c := range []struct {
		rules []rule
		want  bool
	}{
		{[]rule{all}, true},
		{[]rule{all, {"edit", "*", "ask"}}, true},
		{[]rule{all, {"bash", "rm *", "deny"}}, true},
		{[]rule{all, {"bash", "*", "ask"}, all}, true},
		{[]rule{all, {"bash", "*", "ask"}, {"bash", "ls *", "allow"}}, false},
		{[]rule{all, {"bash", "rm *", "ask"}}, false},
		{[]rule{all, {"b*", "*", "deny"}}, false},
		{[]rule{all, {"bash", "*", "ask"}, {"bash", "**", "allow"}}, true},
		{[]rule{all, {"bash", "**", "deny"}}, false},
		{nil, false},
	} {
		if got := (mode{rules: c.rules}).neverAsks("bash"); got != c.want {
			t.Errorf("%v gave %v", c.rules, got)
		}
	}
}
