package setup

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"kirohook/bridge/setup/internal/jsonc"
)

// member returns a value in OpenCode's global config as plain JSON.
func (h *home) member(path ...string) string {
	h.t.Helper()
	file, err := jsonc.Parse([]byte(h.read(globalConfig)))
	check(h.t, err)
	return string(file.Get(path...))
}

func (h *home) doctor() string {
	out, _ := h.run((*Setup).Doctor)
	return out
}

// With no OpenCode to ask, set-up goes by the agents that are built into the versions it knows.
func TestBuiltInAgentsKeepRefusing(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, `{"agent": {"plan": {"model": "a/b", "permission": {"edit": {"docs/*": "allow"}}}, "title": {"disable": true}}}`)
	clean := h.files()
	has(t, h.must((*Setup).OpenCode), "what these agents refuse: compaction, explore, plan, summary\n")
	if got := h.member("agent", "explore"); got != `{"permission":{"edit":"deny"}}` {
		t.Errorf("explore has %s", got)
	}
	plan := h.member("agent", "plan", "permission", "edit")
	if !strings.HasPrefix(plan, `{"*":"deny",".opencode/plans/*.md":"ask",`) || !strings.HasSuffix(plan, `"docs/*":"allow"}`) {
		t.Errorf("plan has %s", plan)
	}
	h.must(uninstall)
	h.unchanged("after uninstall", clean)
}

func TestAnAskOfTheUsersOwnIsLeftAsItIs(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, `{"permission": {"bash": "ask", "edit": "ask"}}`)
	h.must((*Setup).OpenCode)
	lacks(t, h.read(globalConfig), "agent")
}

func TestWhatAnOlderSetUpLoosenedIsMended(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, `{"permission": {"bash": "ask", "edit": "ask"}}`)
	file, err := json.Marshal(h.path(globalConfig))
	check(t, err)
	h.write(".local/state/kirohook/setup.json", strings.ReplaceAll(`{"opencode": [{"file": FILE, "path": ["permission"], "value": {}},
		{"file": FILE, "path": ["permission", "bash"], "value": "ask"}, {"file": FILE, "path": ["permission", "edit"], "value": "ask"}]}`, "FILE", string(file)))
	has(t, h.doctor(), "overrides what these agents would refuse: explore, plan\n")
	h.must((*Setup).OpenCode)
	has(t, h.member("agent", "plan", "permission", "edit"), `{"*":"deny",`)
	lacks(t, h.doctor(), "overrides")
}

func TestRefusalsOutliveAnEditOfTheGlobalRule(t *testing.T) {
	h := newHome(t)
	h.must((*Setup).OpenCode)
	h.write(globalConfig, strings.Replace(h.read(globalConfig), `"edit": "ask"`, `"edit": {"*": "ask", "docs/*": "allow"}`, 1))
	edited := h.files()
	h.must((*Setup).OpenCode)
	h.unchanged("after a second run", edited)
}

func TestADenyForAllToolsIsNeverOverridden(t *testing.T) {
	for _, c := range []struct{ rules, edit, says string }{
		{`{"*": {"*.env": "deny"}}`, `{"*":"ask","*.env":"deny"}`, ""},
		{`{"*": {"*.env": "deny"}, "edit": {"docs/*": "allow"}}`, `{"docs/*":"allow"}`, `permission.edit: "ask" is not added`},
		{`{"*": {"*.env": "deny"}, "edit": {"*.env": "deny"}}`, `{"*":"ask","*.env":"deny"}`, ""},
	} {
		h := newHome(t)
		h.write(globalConfig, `{"permission": `+c.rules+`}`)
		has(t, h.must((*Setup).OpenCode), c.says)
		if got := h.member("permission", "edit"); got != c.edit {
			t.Errorf("%s gave %s", c.rules, got)
		}
	}
}

func TestWhatNeverAsksIsNamed(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, `{"permission": {"bash": {"**": "allow"}}}`)
	h.write(".omo/omo.jsonc", "// mine\n"+`{"[opencode]": {"agents": {"sisyphus": {"permission": {"edit": "allow"}}}}}`)
	for _, out := range []string{h.must((*Setup).OpenCode), h.doctor()} {
		has(t, out, "OpenCode runs commands without asking", "permission.bash.** in", "sisyphus edits files without asking", "~/.omo/omo.jsonc")
		lacks(t, out, "OpenCode asks before")
	}
	if got := h.member("permission", "bash"); got != `{"**":"allow"}` {
		t.Errorf("bash has %s", got)
	}
}

func TestAnOpenCodeThatListsNoRulesConfirmsNothing(t *testing.T) {
	for listing, cause := range map[string]string{
		"echo 'bad key SECRET' >&2; exit 1": "`opencode agent list` failed",
		"echo SECRET":                       "printed no list of agents",
		"printf 'build (primary)\\n  []'":   "left out an agent",
	} {
		h := newHome(t)
		scratch := t.TempDir()
		t.Setenv("TMPDIR", scratch)
		h.program("opencode", `[ "$1" = --version ] && echo 1.19.5 && exit; `+listing)
		out := h.must((*Setup).OpenCode) + h.doctor()
		has(t, out, cause, "▲ permissions", "it did not confirm that")
		lacks(t, out, "SECRET", "✓ OpenCode asks", "✓ permissions")
		has(t, h.member("agent", "plan", "permission", "edit"), `{"*":"deny",`)
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("a copy of the config is left in %s", left[0].Name())
		}
	}
}
