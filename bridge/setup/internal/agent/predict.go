package agent

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/probe"
)

// What the files say is only a prediction of what OpenCode resolves, since it
// misses plugins, variables and managed configs. It stands in when OpenCode cannot
// be run, and it tells in which file a resolved rule was written.

// A writtenRule is a rule with its place in a file.
type writtenRule struct {
	permission.Rule
	// place is the dotted path of the rule in the file.
	file, place string
}

func plainRules(written []writtenRule) (rules permission.Rules) {
	for _, rule := range written {
		rules = append(rules, rule.Rule)
	}
	return rules
}

// writtenRules returns the rules at the top of a config, or those of the agent at
// the given path in it.
func writtenRules(file configFile, at ...string) (rules []writtenRule) {
	under := func(names ...string) []string { return slices.Concat(at, names) }
	add := func(name, pattern string, action any, place []string) {
		if action, ok := action.(string); ok && action != "" {
			rules = append(rules, writtenRule{permission.Rule{Permission: name, Pattern: pattern, Action: action}, file.path, strings.Join(place, ".")})
		}
	}
	addMember := func(name, pattern string, place []string) {
		add(name, pattern, mergepatch.Decode(file.Get(place...)), place)
	}
	switches, _ := file.Keys(under("tools")...)
	for _, name := range switches {
		place := under("tools", name)
		add(toolNamed(name), "*", map[string]string{"true": permission.Allow, "false": permission.Deny}[string(file.Get(place...))], place)
	}
	addMember("*", "*", under("permission"))
	names, _ := file.Keys(under("permission")...)
	for _, name := range names {
		addMember(name, "*", under("permission", name))
		patterns, _ := file.Keys(under("permission", name)...)
		for _, pattern := range patterns {
			addMember(name, pattern, under("permission", name, pattern))
		}
	}
	var list []struct{ Action, Resource, Effect string }
	_ = json.Unmarshal(file.Get(under("permissions")...), &list) // Only version 2 has this list.
	for _, entry := range list {
		add(toolNamed(entry.Action), entry.Resource, entry.Effect, under("permissions"))
	}
	return rules
}

func globalRules(configs []configFile) (rules []writtenRule) {
	for _, file := range configs {
		rules = append(rules, writtenRules(file)...)
	}
	return rules
}

// builtInAgents are OpenCode's own, with their rules for commands and edits in
// versions 1.1.53 to 2.2.5.
func (in *Installer) builtInAgents() []probe.Agent {
	rule := func(name, pattern, action string) permission.Rule {
		return permission.Rule{Permission: name, Pattern: pattern, Action: action}
	}
	nothing := rule("*", "*", permission.Deny)
	plans := filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(in.Home, ".local", "share")), "opencode", "plans", "*.md")
	return []probe.Agent{
		{Name: "build", Mode: "primary"},
		{Name: "compaction", Mode: "primary", Rules: permission.Rules{nothing}},
		{Name: "explore", Mode: "subagent", Rules: permission.Rules{nothing, rule("bash", "*", permission.Allow)}},
		{Name: "general", Mode: "subagent"},
		{Name: "plan", Mode: "primary", Rules: permission.Rules{
			rule("edit", "*", permission.Deny), rule("edit", ".opencode/plans/*.md", permission.Allow),
			rule("edit", strings.TrimPrefix(plans, "/"), permission.Allow), rule("edit", "~/.opencode/plan/*", permission.Allow),
		}},
		{Name: "summary", Mode: "primary", Rules: permission.Rules{nothing}},
		{Name: "title", Mode: "primary", Rules: permission.Rules{nothing}},
	}
}

// predict puts each agent's rules in OpenCode's order: the default, those that are
// built in, the global ones, and the agent's own.
func (in *Installer) predict(configs []configFile) listing {
	standard := permission.Rules{{Permission: "*", Pattern: "*", Action: permission.Allow}}
	global, scopes := plainRules(globalRules(configs)), in.agentScopes(configs)
	all := listing{agents: in.builtInAgents()}
	for _, scope := range scopes {
		if _, listed := all.agent(scope.name); !listed {
			all.agents = append(all.agents, probe.Agent{Name: scope.name})
		}
	}
	predicted := listing{global: slices.Concat(standard, global)}
	for _, agent := range all.agents {
		agent.Rules = slices.Concat(standard, agent.Rules, global, plainRules(ownRules(scopes, agent.Name)))
		if !slices.ContainsFunc(scopes, func(scope agentScope) bool { return scope.name == agent.Name && scope.disabled() }) {
			predicted.agents = append(predicted.agents, agent)
		}
	}
	return predicted
}
