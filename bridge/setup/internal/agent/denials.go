package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/probe"
)

// A denial is what one agent would refuse of one tool, had set-up never run. The
// global rules come after the built-in agents' own, so a global "ask" overrides it.
type denial struct {
	agent probe.Agent
	tool  tool
}

// usesTools is false for the built-in agents that only write a title or a summary.
func usesTools(agent probe.Agent) bool {
	return !slices.Contains([]string{"compaction", "summary", "title"}, agent.Name)
}

// rules returns the agent's rules for the tool, with "ask" in place of "allow":
// set-up never writes a rule that allows.
func (d denial) rules() permission.Rules {
	rules := d.agent.Rules.InForce(d.tool.name)
	if !usesTools(d.agent) && len(rules) > 0 && rules[0].Action == permission.Deny {
		return rules[:1]
	}
	for i, rule := range rules {
		if rule.Action == permission.Allow {
			rules[i].Action = permission.Ask
		}
	}
	return rules
}

// withRefusals returns the original listing, in which each agent also refuses the
// tools that it refuses now. The two differ once the person has edited set-up's
// global rule: it then counts as their own, and hides what the agents refused.
func withRefusals(original, now listing) listing {
	original.agents = slices.Clone(original.agents)
	for i, agent := range original.agents {
		current, _ := now.agent(agent.Name)
		for _, t := range tools() {
			if !current.Rules.Refuses(t.name) || agent.Rules.Refuses(t.name) {
				continue
			}
			for _, rule := range current.Rules.InForce(t.name) {
				rule.Permission = t.name
				original.agents[i].Rules = append(slices.Clip(original.agents[i].Rules), rule)
			}
		}
	}
	return original
}

// lostDenials returns the denials of one listing that do not hold in another.
func lostDenials(before, after listing) (lost []denial) {
	for _, agent := range before.agents {
		for _, t := range tools() {
			if now, listed := after.agent(agent.Name); listed && permission.Loosened(agent.Rules, now.Rules, t.name) {
				lost = append(lost, denial{agent, t})
			}
		}
	}
	return lost
}

// outdatedDenials returns those that set-up wrote earlier and that now refuse too
// much, as when a new OpenCode keeps its plans in another folder.
func outdatedDenials(before, after listing) (outdated []denial) {
	for _, d := range lostDenials(after, before) {
		if agent, _ := before.agent(d.agent.Name); usesTools(agent) {
			outdated = append(outdated, denial{agent, d.tool})
		}
	}
	return outdated
}

// restoring returns the edits that repeat a denial among the agent's own rules,
// which come after the global ones.
func (in *Installer) restoring(configs []configFile, d denial) (edits []edit) {
	entry := []string{"agent", agentKey(configs, d.agent.Name)}
	path := append(slices.Clip(entry), "permission", d.tool.name)
	file := configWith(configs, entry...)
	if with := configWith(configs, path...); with.Get(path...) != nil {
		file = with
	}
	// oh-my-opencode turns an entry without a mode into a subagent.
	if file.Get(entry...) == nil && d.agent.Mode == "primary" {
		edits = append(edits, edit{file: file.path, path: append(slices.Clip(entry), "mode"), value: mergepatch.Encode(d.agent.Mode), agent: d.agent.Name})
	}
	own, isObject := file.Keys(path...)
	if have := file.Get(path...); have == nil || in.wrote(file, path) {
		if value := rulesJSON(d.rules()); string(value) != string(have) {
			edits = append(edits, edit{file: file.path, path: path, value: value, first: true, agent: d.agent.Name})
		}
	} else if isObject {
		// Each goes first, so that the person's own patterns still win.
		for _, rule := range slices.Backward(d.rules()) {
			if !slices.Contains(own, rule.Pattern) {
				edits = append(edits, edit{file: file.path, path: append(slices.Clip(path), rule.Pattern), value: mergepatch.Encode(rule.Action), first: true, agent: d.agent.Name})
			}
		}
	}
	return edits
}

// agentKey returns an agent's key under "agent", which is its name unless the entry renames it.
func agentKey(configs []configFile, name string) string {
	for _, file := range configs {
		keys, _ := file.Keys("agent")
		for _, key := range keys {
			if mergepatch.Decode(file.Get("agent", key, "name")) == name {
				return key
			}
		}
	}
	return name
}

// rulesJSON returns one tool's rules as a config has them, and a lone rule for all
// uses as its action.
func rulesJSON(rules permission.Rules) json.RawMessage {
	if len(rules) == 1 && permission.CoversAll(rules[0].Pattern) {
		return mergepatch.Encode(rules[0].Action)
	}
	return patternsJSON(rules)
}

// patternsJSON returns an object of patterns and their actions. Their order
// matters, so it is not made from a map.
func patternsJSON(rules permission.Rules) json.RawMessage {
	var members []string
	for _, rule := range rules {
		members = append(members, string(mergepatch.Encode(rule.Pattern))+":"+string(mergepatch.Encode(rule.Action)))
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}
