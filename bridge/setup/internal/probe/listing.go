package probe

import (
	"bytes"
	"encoding/json"
	"regexp"

	"kirohook/bridge/internal/permission"
)

// An Agent is one of OpenCode's agents, with its resolved rules.
type Agent struct {
	Name string
	// Mode is "primary", "subagent" or "all".
	Mode  string
	Rules permission.Rules
}

// parseVersion1 reads `opencode agent list`, which prints "NAME (MODE)" and then a
// JSON array for each agent. Whatever a plugin prints around those is skipped.
func parseVersion1(out []byte) (agents []Agent, err error) {
	for _, at := range regexp.MustCompile(`(?m)^(.+) \((primary|subagent|all)\)\n +\[`).FindAllSubmatchIndex(out, -1) {
		agent := Agent{Name: string(out[at[2]:at[3]]), Mode: string(out[at[4]:at[5]])}
		if err := json.NewDecoder(bytes.NewReader(out[at[1]-1:])).Decode(&agent.Rules); err != nil {
			return nil, err
		}
		agents = append(agents, agent)
	}
	return agents, nil
}

// parseVersion2 reads `opencode debug agents`, and gives the permission "shell"
// its name in version 1.
func parseVersion2(out []byte) (agents []Agent, err error) {
	var listed []struct {
		ID, Mode    string
		Permissions []struct{ Action, Resource, Effect string }
	}
	if err := json.Unmarshal(out, &listed); err != nil {
		return nil, err
	}
	for _, entry := range listed {
		agent := Agent{Name: entry.ID, Mode: entry.Mode}
		for _, rule := range entry.Permissions {
			add := func(name string) {
				agent.Rules = append(agent.Rules, permission.Rule{Permission: name, Pattern: rule.Resource, Action: rule.Effect})
			}
			if permission.Match(rule.Action, "shell") {
				add("bash")
			}
			if permission.Match(rule.Action, "edit") {
				add("edit")
			}
		}
		agents = append(agents, agent)
	}
	return agents, nil
}
