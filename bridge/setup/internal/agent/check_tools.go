package agent

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/opencode"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/state"
)

const toolsLink = "plugin tools"

// harmlessTools are those of oh-my-opencode that need no gate. They read, keep its own
// notes, or start agents whose tools ask. Its monitor_start and skill ask by themselves.
const harmlessTools = `grep glob look_at skill task call_omo_agent background_output background_cancel
	session_list session_read session_search session_info task_create task_get task_list task_update
	create_goal get_goal update_goal monitor_start monitor_stop monitor_list monitor_output`

// CheckTools says which tools of other plugins are held, and which nothing covers.
// It judges by the plugin's own list of gated tools, which is what takes effect.
func (in *Installer) CheckTools(agents []state.Agent) (links []state.Link) {
	gated := opencode.Gated(in.Paths.Gate())
	untold := without(in.Settings.Current.GatedTools, gated)
	if len(untold) > 0 {
		links = append(links, health.Down(toolsLink, words.ToolsNotInForce.Text(listed(untold)), words.ToolsSetUpFix.Text()))
	}
	loaded, known, unheld := in.loadedTools(agents, gated)
	links = append(links, unheld...)
	open := without(loaded, slices.Concat(gated, untold))
	var harmless []string
	if in.usesOhMyOpenCode(agents) {
		// Until an OpenCode tells which it has loaded, it may have any of them.
		dangerous := without(sisyphusTools(), slices.Concat(gated, untold))
		if known {
			dangerous = among(dangerous, append(slices.Clip(loaded), renameTool))
		}
		if len(dangerous) > 0 {
			links = append(links, health.Down(toolsLink, words.ToolsDangerous.Text(listed(dangerous)), words.ToolsSetUpFix.Text()))
		}
		harmless = among(open, strings.Fields(harmlessTools))
		open = without(open, slices.Concat(dangerous, harmless))
	}
	if len(open) > 0 {
		links = append(links, health.Limited(toolsLink, words.ToolsUncovered.Text(listed(open)), words.ToolsUncoveredFix.Text(in.Term.Short(in.Paths.File))))
	}

	switch held := among(gated, loaded); {
	case len(unheld) > 0:
	case len(held) > 0:
		links = slices.Insert(links, 0, health.Up(toolsLink, words.ToolsGated.Text(listed(held))))
	case !known && len(links) == 0:
		links = append(links, health.Up(toolsLink, words.ToolsUnlisted.Text()))
	case known && len(loaded) == 0:
		links = append(links, health.Up(toolsLink, words.ToolsNone.Text()))
	}
	if len(harmless) > 0 {
		links = append(links, health.Up(toolsLink, words.ToolsHarmless.Text(len(harmless))))
	}
	return links
}

// loadedTools gathers the plugins' tools of the connected OpenCodes, and says whether any
// has told of them. The links are about those OpenCodes that cannot hold a gated tool.
func (in *Installer) loadedTools(agents []state.Agent, gated []string) (loaded []string, known bool, unheld []state.Link) {
	for _, a := range agents {
		switch {
		case !a.Connected:
		case a.Tools != nil:
			loaded, known = append(loaded, a.Tools.Names...), true
			if names := among(gated, a.Tools.Names); len(names) > 0 && !a.Tools.Gates {
				cause := words.ToolsOldPlugin.Text(in.Term.Short(a.Directory), listed(names))
				unheld = append(unheld, health.Down(toolsLink, cause, words.DoctorRunSetupOpenCode.Text()))
			}
		case a.Directory == "" && len(gated) > 0:
			unheld = append(unheld, health.Limited(toolsLink, words.ToolsVersion2.Text(a.Version), words.ToolsVersion2Fix.Text()))
		}
	}
	slices.Sort(loaded)
	return slices.Compact(loaded), known, unheld
}

// among returns the names that are also in the others.
func among(names, others []string) []string { return without(names, without(names, others)) }

func listed(names []string) string { return strings.Join(names, ", ") }
