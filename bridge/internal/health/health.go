// Package health holds the one rule for the health of an OpenCode. The bridge
// and its clients both apply it, so it depends on neither.
package health

import (
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// OfAgent judges an OpenCode's health. The Cause of a link that is up is the version.
func OfAgent(agent state.Agent) state.Link {
	name := strings.TrimSpace("opencode " + state.Project(agent.Directory))
	switch {
	case !agent.Connected:
		// Its warnings were those of the last connection, and may no longer hold.
		return words.Link(name, state.Limited, words.AgentAway.Text(), words.AgentAwayFix.Text())
	case agent.Broken:
		return words.Link(name, state.Down, warnings(agent), state.Text{})
	case len(agent.Warnings) > 0:
		return words.Link(name, state.Limited, warnings(agent), state.Text{})
	}
	return state.Link{Name: name, Health: state.Up, Cause: agent.Version}
}

// warnings joins an OpenCode's warnings, each of which names its own fix.
func warnings(agent state.Agent) state.Text {
	texts := make([]state.Text, len(agent.Warnings))
	for i, warning := range agent.Warnings {
		texts[i] = words.Verbatim(warning)
		if i < len(agent.WarningTexts) {
			texts[i].Chinese = agent.WarningTexts[i].Chinese
		}
	}
	return words.Join(texts)
}
