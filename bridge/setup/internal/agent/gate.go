package agent

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/locale"
	"kirohook/bridge/opencode"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/state"
)

// sisyphusTools are those of oh-my-opencode that run commands or change files and never
// ask: its tmux tool, its own edit tool, and the rename of its language server.
func sisyphusTools() []string { return []string{"interactive_bash", "edit", renameTool} }

// renameTool belongs to an MCP server, whose tools OpenCode does not list.
const renameTool = "lsp_rename"

// usesOhMyOpenCode looks for that plugin, under either of its names, in the global config and its folder.
// A project's own config can load it too, which shows in its settings or in a connected OpenCode's tools.
func (in *Installer) usesOhMyOpenCode(agents []state.Agent) bool {
	named := func(text string) bool {
		return strings.Contains(text, "oh-my-opencode") || strings.Contains(text, "oh-my-openagent")
	}
	configs, _ := in.readConfigs() // A broken config is reported elsewhere.
	for _, file := range configs {
		var plugins any
		_ = json.Unmarshal(file.Get("plugin"), &plugins)
		if list, _ := json.Marshal(plugins); named(string(list)) {
			return true
		}
	}
	for _, folder := range []string{"", "plugin", "plugins"} {
		entries, _ := os.ReadDir(in.configPath(folder))
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return named(entry.Name()) }) {
			return true
		}
	}
	return files.Exists(filepath.Join(in.Home, ".omo", "omo.jsonc")) ||
		slices.ContainsFunc(agents, func(a state.Agent) bool { return a.Tools != nil && slices.Contains(a.Tools.Names, "interactive_bash") })
}

// planSettings saves the settings, with oh-my-opencode's tools among the gated ones
// if it is used, and then tells the plugin which tools to hold.
func (in *Installer) planSettings(ctx context.Context) ([]plan.Change, error) {
	status, _ := in.BridgeStatus(ctx) // With no bridge, the files alone decide.
	tools, values := in.Settings.Current.GatedTools, map[string]string{}
	if missing := without(sisyphusTools(), tools); len(missing) > 0 && in.usesOhMyOpenCode(status.Agents) {
		tools = slices.Concat(tools, missing)
		values["gated_tools"] = strings.Join(tools, ",")
	}
	changes, unsaved := in.Settings.Plan(values)
	if unsaved != nil {
		tools = in.Settings.Current.GatedTools
	}
	if opencode.Gates(in.Paths.Gate(), tools) {
		return changes, unsaved
	}
	gate := plan.Change{What: locale.Say("Stop holding the calls of other plugins' tools"), Apply: func(context.Context) error {
		return opencode.SaveGated(in.Paths.Gate(), tools)
	}}
	if len(tools) > 0 {
		gate.What = locale.Say("Hold each call of %s until it is answered", strings.Join(tools, ", "))
		gate.Details = []string{locale.Say("OpenCode does not ask about a plugin's tools. While no bridge runs, these are refused.")}
	}
	return append(changes, gate), unsaved
}

// PlanGateRemoval returns the change that removes the plugin's list of gated tools.
func (in *Installer) PlanGateRemoval() []plan.Change {
	path := in.Paths.Gate()
	if !files.Exists(path) {
		return nil
	}
	return []plan.Change{{What: locale.Say("Remove %s", in.Term.Short(path)), Apply: func(context.Context) error { return files.Remove(path) }}}
}

// without returns the names that are not among the others.
func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
