package setup

import (
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
)

func (h *home) gates(want ...string) {
	h.t.Helper()
	settings, err := config.Load(h.paths())
	check(h.t, err)
	if !slices.Equal(settings.GatedTools, want) || !opencode.Gates(h.paths().Gate(), want) {
		h.t.Errorf("the settings gate %v and the plugin %v, want %v", settings.GatedTools, opencode.Gated(h.paths().Gate()), want)
	}
}

func TestSetUpGatesTheToolsOfOhMyOpenCode(t *testing.T) {
	for name, text := range map[string]string{
		globalConfig:                             `{"plugin": ["oh-my-opencode@latest"]}`,
		globalConfig + "c":                       "{\"plugin\": [\n  [\"oh-my-openagent\", {}], // mine\n]}",
		".config/opencode/oh-my-openagent.jsonc": "{}",
		".omo/omo.jsonc":                         "{}",
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write(name, text)
			clean := h.files()
			_, err := h.runWith(Options{DryRun: true}, (*Setup).OpenCode)
			check(t, err)
			h.unchanged("after a dry run", clean)

			has(t, h.must((*Setup).OpenCode), "Hold each call of interactive_bash, edit, lsp_rename")
			h.gates("interactive_bash", "edit", "lsp_rename")
			installed := h.files()
			h.must((*Setup).OpenCode)
			h.unchanged("after a second run", installed)
			h.must(uninstall)
			h.unchanged("after uninstalling", clean)
		})
	}
}

func TestSetUpKeepsTheToolsThatThePersonGates(t *testing.T) {
	h := newHome(t)
	h.must((*Setup).OpenCode)
	h.gates()
	h.write(".config/kirohook/config.toml", "gated_tools = [\"deploy\"] # mine\n")
	h.must((*Setup).OpenCode)
	h.gates("deploy")
	h.write(globalConfig, `{"plugin": ["oh-my-opencode"]}`)
	h.must((*Setup).OpenCode)
	h.gates("deploy", "interactive_bash", "edit", "lsp_rename")
	has(t, h.read(".config/kirohook/config.toml"), "# mine")
}

func TestDoctorSaysWhichToolsNothingCovers(t *testing.T) {
	with := func(gates bool, names ...string) []state.Agent {
		return []state.Agent{{Connected: true, Directory: "/shop", Tools: &state.PluginTools{Names: names, Gates: gates}}}
	}
	for _, c := range []struct {
		name, gated, told string
		agents            []state.Agent
		want              []string
	}{
		{"no OpenCode", "", "", nil, []string{"up: those of other plugins are listed once"}},
		{"no plugins", "", "", with(true), []string{"up: no other plugin"}},
		{"an open tool", "deploy", "deploy", with(true, "deploy", "grep"), []string{"up: held until you answer: deploy", "limited: nothing covers these, so they may run without asking: grep"}},
		{"oh-my-opencode before set-up", "", "", with(true, "grep", "interactive_bash"), []string{"down: oh-my-opencode can run commands or change files without asking, through: interactive_bash, lsp_rename", "up: 1 needs no gate"}},
		{"a setting that is not in force", "deploy", "", with(true, "deploy"), []string{"down: gated_tools names these"}},
		{"an older plugin", "deploy", "deploy", with(false, "deploy"), []string{"down: the OpenCode in /shop has an older KiroHook plugin"}},
		{"version 2", "deploy", "deploy", []state.Agent{{Connected: true, Version: "2.2.5"}}, []string{"limited: gated_tools has no effect in OpenCode 2.2.5"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHome(t)
			t.Setenv("KIRO_GATED_TOOLS", c.gated)
			check(t, h.paths().Prepare())
			check(t, opencode.SaveGated(h.paths().Gate(), strings.Fields(c.told)))
			s, err := New(Options{Paths: h.paths(), Out: new(strings.Builder)})
			check(t, err)
			check(t, s.agent.Settings.Load())
			var got []string
			for _, link := range s.agent.CheckTools(c.agents) {
				got = append(got, string(link.Health)+": "+link.Cause)
			}
			if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
				t.Errorf("got %q", got)
			}
		})
	}
}
