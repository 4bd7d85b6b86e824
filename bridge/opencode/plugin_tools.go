package opencode

import (
	"context"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// The tools of oh-my-opencode whose input KiroHook can read.
const (
	tmuxTool = "interactive_bash"
	editTool = "edit"
)

// isStandardTool reports whether every OpenCode 1 lists a tool of its own by this name.
func isStandardTool(name string) bool {
	return slices.Contains(strings.Fields("invalid bash read glob grep edit write task webfetch todowrite websearch skill apply_patch"), name)
}

// isOwnTool also counts those that only some versions and settings have.
func isOwnTool(name string) bool {
	return isStandardTool(name) || slices.Contains(strings.Fields("question codesearch lsp batch execute plan_enter plan_exit todoread list"), name)
}

// denies reports whether a mode has no use of a tool at all.
func (m mode) denies(tool string) bool {
	for _, r := range slices.Backward(m.rules) {
		if matched, _ := path.Match(r.permission, tool); matched {
			return r.pattern == "*" && r.action == "deny"
		}
	}
	return false
}

// pluginTools picks the tools of plugins out of all of OpenCode's, except those that every mode
// denies. OpenCode lists a name a second time if a plugin has replaced its own tool.
func pluginTools(listed []string, modes []mode) (names []string) {
	for i, name := range listed {
		denied := len(modes) > 0 && !slices.ContainsFunc(modes, func(m mode) bool { return !m.denies(name) })
		if (!isOwnTool(name) || slices.Contains(listed[:i], name)) && !denied {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// learnTools reads which tools other plugins have added. They change only with a reload, which
// starts a new connection. If OpenCode does not tell, the next listing tries again.
func (v *v1) learnTools(ctx context.Context) {
	if v.Info().Tools != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	var listed []string
	if v.get(ctx, "/experimental/tool/ids", &listed) != nil {
		return
	}
	var modes []mode
	if pluginTools(listed, nil) != nil {
		modes, _ = v.modes(ctx, v.directory) // Without them, a denied tool is listed too.
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.info.Tools = &state.PluginTools{Names: pluginTools(listed, modes), Gates: v.gates}
}
