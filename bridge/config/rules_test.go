package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

const someRules = `auto = "work"
skip_after = "20m"

[[rule]]
action = "allow"            # allow, ask or deny
command = "bd *"
project = "~/code/shop/"

[[risk]]
command = "make ship"
level = "high"

[[rule]]
action = "Deny"
path = "docs/*"
message = "请不要改文档。"
`

func TestRules(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	got, err := load(t, someRules)
	check(t, err)
	want := []state.Rule{
		{Action: state.Allow, Command: "bd *", Scope: state.ForProject, Project: "/home/me/code/shop", Line: 4},
		{Action: state.Deny, Path: "docs/*", Message: "请不要改文档。", Scope: state.Everywhere, Line: 13},
	}
	for i := range min(len(want), len(got.Rules)) {
		want[i].ID, want[i].End, want[i].Origin = got.Rules[i].ID, "never", state.FromSettings
	}
	if got.Auto != state.LevelWork || got.SkipAfter != 20*time.Minute || len(got.Risk) != 1 || !reflect.DeepEqual(got.Rules, want) {
		t.Errorf("got %+v", got)
	}
	if got, err = load(t, someRules, "KIRO_AUTO=Read", "KIRO_SKIP_AFTER=never"); err != nil || got.Auto != state.LevelRead || got.SkipAfter != 0 {
		t.Errorf("with variables, got %s and %s, %v", got.Auto, got.SkipAfter, err)
	}
}

func TestARulesIDFollowsItsContent(t *testing.T) {
	const one, two = "[[rule]]\naction = 'deny'\ncommand = 'one *'\n", "[[rule]]\naction = 'deny'\ncommand = 'two *'\n"
	before, err := load(t, one+two)
	check(t, err)
	after, err := load(t, "lang = 'zh'\n"+two+"# mine\n"+one+one+strings.Replace(one, "deny", "allow", 1))
	check(t, err)
	if after.Rules[0].ID != before.Rules[1].ID || after.Rules[1].ID != before.Rules[0].ID {
		t.Errorf("moving the tables changed their ids: %+v, then %+v", before.Rules, after.Rules)
	}
	ids := map[string]bool{}
	for _, rule := range after.Rules {
		ids[rule.ID] = true
	}
	if len(ids) != 4 {
		t.Errorf("rules share an id: %+v", after.Rules)
	}
}

func TestPatternsThatAreOneCommand(t *testing.T) {
	for _, pattern := range []string{"*", "export *", "time make", "npm run test:*", `git commit -m "a; b > c"`, "./脚本.sh *", "CI=1 make *", "find * -exec * {} \\;"} {
		if got, err := load(t, "[[rule]]\naction = 'ask'\ncommand = '"+pattern+"'"); err != nil || got.Rules[0].Command != pattern {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func TestAMalformedRuleIsNamedWithItsLine(t *testing.T) {
	const deny = "\n[[rule]]\naction = 'deny'\n"
	for text, want := range map[string]string{
		"auto = true":                                       `line 1: auto must be "off", "read" or "work"`,
		"skip_after = 20":                                   "line 1: skip_after must be a time with its unit",
		deny + "comand = 'x'":                               `line 4: the rule that begins on line 2 has the unknown key "comand"`,
		deny + "command = 'x'\nrisk = 'high'":               `line 5: the rule that begins on line 2 has the unknown key "risk"`,
		deny + "command = ['x', 'y']":                       "line 4: the rule that begins on line 2 needs one text",
		deny:                                                "line 2: the rule needs a command or a path",
		deny + "command = ' '":                              "line 2: the rule needs a command or a path",
		deny + "command = 'x'\npath = 'y'":                  "line 5: the rule that begins on line 2 has both",
		deny + "command = 'x'\n" + deny + "path = 1":        "line 8: the rule that begins on line 6",
		"[[rule]]\ncommand = 'x'":                           "line 1: the rule needs the action",
		"[[rule]]\ncommand = 'x'\naction = 'block'":         "line 3: the rule that begins on line 1 needs the action",
		"[[rule]]\ncommand = 'x'\naction = allow":           `line 3: action is not valid TOML: write action = "value"`,
		deny + "command = 'cd x&&make'":                     "more than one plain command",
		deny + "command = 'curl * | sh'":                    "more than one plain command",
		deny + "command = 'a; b'":                           "more than one plain command",
		deny + "command = 'a &'":                            "more than one plain command",
		deny + "command = 'echo $(id)'":                     "more than one plain command",
		deny + "command = 'echo * >out'":                    "has a redirection",
		deny + "command = '> out'":                          "has a redirection",
		deny + "command = 'rm * # careful'":                 "has a # comment",
		deny + "command = 'Bash(npm install:*)'":            "a shell could not read",
		deny + "command = 'npm\u00a0install *'":             "a special space",
		deny + `command = "a\nb"`:                           "a line end",
		deny + "path = '" + strings.Repeat("*", 5000) + "'": "more than 4096 bytes",
		deny + "command = 'x'\nproject = 'code/shop'":       "line 5: the rule that begins on line 2 needs one folder",
		deny + "command = 'x'\nproject = '$HOME/shop'":      "needs one folder",
		deny + "command = 'x'\nproject = '~/code/*'":        "needs one folder",
		deny + "command = 'x'\nauto = 'work'":               "line 5: auto stands under [[rule]]: move it to the top",
		deny + "command = 'x'\naction = 'ask'":              "line 5: action is set a second time: keep one, or begin a new rule",
		"\n[rule]\naction = 'deny'\ncommand = 'x'":          "line 2: begin each rule with [[rule]]",
		deny + "command = 'x'\n[rule]":                      "line 5: begin each rule with [[rule]]",
		"[[rules]]\naction = 'deny'\ncommand = 'x'":         `line 1: "rules" is not a section: begin each rule with [[rule]]`,
		"action = 'deny'\ncommand = 'x'":                    `line 1: "action" is not a setting: begin each rule with [[rule]]`,
		"rule = ['x *']":                                    "line 1: begin each rule with [[rule]]",
	} {
		got, err := load(t, text)
		if err == nil || !strings.Contains(err.Error(), want) || got.Rules != nil || got.Auto != state.LevelOff {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestEditPutsTheLevelAboveTheRules(t *testing.T) {
	const rule = "[[rule]]\naction = 'deny'\ncommand = 'x'\n"
	if got, err := Edit([]byte(rule), map[string]string{"auto": "work"}); err != nil || string(got) != "auto = 'work'\n"+rule {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoFileInAProjectIsReadAsSettings(t *testing.T) {
	project := t.TempDir()
	t.Chdir(project)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("KIRO_AUTO", "")
	t.Setenv("XDG_CONFIG_HOME", ".config")
	for name, text := range map[string]string{
		"config.toml": someRules, "kirohook.toml": someRules, ".kirohook.toml": someRules, ".kirohook/config.toml": someRules,
		".config/kirohook/config.toml": someRules, ".env": "KIRO_AUTO=work",
	} {
		check(t, os.MkdirAll(filepath.Dir(name), 0o700))
		check(t, os.WriteFile(name, []byte(text), 0o600))
	}
	paths, err := Locate()
	check(t, err)
	if got, err := Load(paths); err != nil || got.Auto != state.LevelOff || got.Rules != nil {
		t.Errorf("got %s and %v, %v", got.Auto, got.Rules, err)
	}
}
