package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/state"
)

const permissionsLink = "permissions"

// A tool is one of OpenCode's permissions that must be set to ask, or KiroHook
// sees no requests for it.
type tool struct {
	name string
	// does says what the tool does, for a warning.
	does state.Text
	// aliases are its names in OpenCode 2 and under "tools".
	aliases []string
}

func tools() []tool {
	return []tool{{"bash", words.DoctorRunsCommands.Text(), []string{"shell"}}, {"edit", words.DoctorEditsFiles.Text(), []string{"write", "patch"}}}
}

func (t tool) named(name string) bool { return name == t.name || slices.Contains(t.aliases, name) }

// A rule decides every use of a tool that no narrower rule covers.
type rule struct {
	// action is "allow", "ask" or "deny", or empty where there is no rule.
	action string
	// place is the dotted path of the rule in its file.
	place string
	// blanket is true if the rule matches the tool by a wildcard and not by its name.
	blanket bool
}

// lastRule returns the rule that decides a tool, which in OpenCode is the last one
// that matches. It searches the top of a config, or the agent at the given path in
// it.
func lastRule(file *jsonc.File, t tool, at ...string) (last rule) {
	under := func(names ...string) []string { return slices.Concat(at, names) }
	take := func(name, action string, place []string) {
		if matches, _ := path.Match(name, t.name); action != "" && (matches || t.named(name)) {
			last = rule{action, strings.Join(place, "."), !t.named(name)}
		}
	}
	text := func(path []string) (action string) {
		_ = json.Unmarshal(file.Get(path...), &action) // A value that is not a string leaves the action empty.
		return action
	}
	switches, _ := file.Keys(under("tools")...)
	for _, name := range switches {
		place := under("tools", name)
		take(name, map[string]string{"true": "allow", "false": "deny"}[string(file.Get(place...))], place)
	}
	take("*", text(under("permission")), under("permission"))
	names, _ := file.Keys(under("permission")...)
	for _, name := range names {
		for _, place := range [][]string{under("permission", name), under("permission", name, "*")} {
			if name == t.name || !t.named(name) { // Version 1 ignores the aliases here.
				take(name, text(place), place)
			}
		}
	}
	var list []struct{ Action, Resource, Effect string }
	_ = json.Unmarshal(file.Get(under("permissions")...), &list) // Only version 2 has this list.
	for _, entry := range list {
		if entry.Resource == "*" {
			take(entry.Action, entry.Effect, under("permissions"))
		}
	}
	return last
}

func globalRule(configs []configFile, t tool) (last rule, in configFile) {
	for _, file := range configs {
		if found := lastRule(file.File, t); found.action != "" {
			last, in = found, file
		}
	}
	return last, in
}

// askPath returns where "ask" should be added for a tool. The path is nil if
// OpenCode already asks or denies, or if a rule of the user's allows the tool and
// would still win.
func askPath(configs []configFile, t tool) (file configFile, path []string) {
	last, _ := globalRule(configs, t)
	switched := strings.HasPrefix(last.place, "tools.")
	if last.action != "" && (last.action != "allow" || !last.blanket && !switched) {
		return file, nil
	}
	path = []string{"permission", t.name}
	file = configWith(configs, path...)
	if _, patterns := file.Keys(path...); patterns {
		path = append(path, "*")
	} else if file.Get(path...) == nil {
		file = configWith(configs, "permission")
	}
	if file.Get(path...) != nil || last.place == "permissions" {
		return file, nil
	}
	return file, path
}

func (in *Installer) planAsking(configs []configFile) (changes []plan.Change, err error) {
	for _, t := range tools() {
		file, path := askPath(configs, t)
		if path == nil {
			continue
		}
		if err := files.CheckWritable(file.path); err != nil {
			return nil, err
		}
		what := fmt.Sprintf(`Add %s: "ask" to %s`, strings.Join(path, "."), in.Term.Short(file.path))
		changes = append(changes, plan.Change{What: what, Apply: func(context.Context) error {
			// A "*" goes before the user's patterns, because the last match wins.
			return in.setMember(file.path, path, mergepatch.Encode("ask"), path[len(path)-1] == "*")
		}})
	}
	if len(changes) > 0 {
		changes[len(changes)-1].Details = []string{"OpenCode asks for nothing by default. Your own rules stay."}
	}
	return changes, nil
}

// checkAsking reports each rule under which OpenCode acts without asking.
func (in *Installer) checkAsking(configs []configFile) (links []state.Link) {
	for _, t := range tools() {
		last, file := globalRule(configs, t)
		if last.action == "ask" || last.action == "deny" {
			continue
		}
		severity, fix := state.Down, words.DoctorRunSetupOpenCode.Text()
		if _, path := askPath(configs, t); path == nil && last.action != "" {
			fix = words.DoctorOwnRuleFix.Text(last.place, in.Term.Short(file.path))
			if t.name == "edit" {
				severity = state.Limited // Many people allow edits on purpose.
			}
		}
		links = append(links, words.Link(permissionsLink, severity, words.DoctorNeverAsks.Text(t.does), fix))
	}
	for _, a := range in.agentScopes(configs) {
		for _, t := range tools() {
			if last := lastRule(a.file.File, t, a.at...); last.action == "allow" {
				links = append(links, health.Limited(permissionsLink, words.DoctorAgentNeverAsks.Text(a.name, t.does),
					words.DoctorAgentRuleFix.Text(last.place, in.Term.Short(a.file.path), t.name)))
			}
		}
	}
	if len(links) == 0 {
		return []state.Link{health.Up(permissionsLink, words.DoctorAsks.Text())}
	}
	return links
}
