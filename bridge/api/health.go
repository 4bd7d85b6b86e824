package api

import (
	"errors"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// AgentLink judges an OpenCode's health, so that `status`, the dashboard and
// `doctor` agree on it. The Cause of a link that is up is the version.
func AgentLink(agent state.Agent) state.Link {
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

// BridgeLink judges the bridge's health from the result of Client.Status, for
// a program of ownVersion. The Cause of a link that is up is the version.
func BridgeLink(status state.Status, ownVersion string, err error) state.Link {
	const name = "bridge"
	switch {
	case errors.Is(err, ErrNoBridge):
		return words.Link(name, state.Down, words.BridgeAbsent.Text(), words.BridgeAbsentFix.Text())
	case err != nil:
		return words.Link(name, state.Down, words.TextOf(err), words.BridgeSilentFix.Text())
	case status.Version != ownVersion:
		return words.Link(name, state.Limited, words.BridgeVersion.Text(status.Version, ownVersion), words.BridgeVersionFix.Text())
	}
	return state.Link{Name: name, Health: state.Up, Cause: status.Version}
}
