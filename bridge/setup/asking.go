package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/state"
)

const permissionsLink = "permissions"

// A tool is a permission that must ask for KiroHook to be of use.
type tool struct {
	name, does string
	// aliases are its names in version 2 and under "tools".
	aliases []string
}

func tools() []tool {
	return []tool{{"bash", "runs commands", []string{"shell"}}, {"edit", "edits files", []string{"write", "patch"}}}
}

func (t tool) named(name string) bool { return name == t.name || slices.Contains(t.aliases, name) }

// A rule decides every use of a tool that no narrower rule covers.
type rule struct {
	// action is "allow", "ask" or "deny", or empty where there is no rule.
	action string
	// place is where in its file it stands.
	place string
	// blanket says that it is about all tools, and not this one.
	blanket bool
}

// lastRule finds the rule that counts, which for OpenCode is the last that
// matches, among those of a config or of the agent at a path in it.
func lastRule(file *jsonc.File, t tool, at ...string) (last rule) {
	under := func(names ...string) []string { return slices.Concat(at, names) }
	take := func(name, action string, place []string) {
		if matches, _ := path.Match(name, t.name); action != "" && (matches || t.named(name)) {
			last = rule{action, strings.Join(place, "."), !t.named(name)}
		}
	}
	text := func(path []string) (action string) {
		_ = json.Unmarshal(file.Get(path...), &action) // Anything but text is no action.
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

// askingMember is where "ask" would go. It is nil if OpenCode asks or denies
// already, or if the user's own rule says otherwise and would still win.
func askingMember(configs []configFile, t tool) (file configFile, path []string) {
	last, _ := globalRule(configs, t)
	switched := strings.HasPrefix(last.place, "tools.")
	if last.action != "" && (last.action != "allow" || !last.blanket && !switched) {
		return file, nil
	}
	path = []string{"permission", t.name}
	file = holder(configs, path...)
	if _, patterns := file.Keys(path...); patterns {
		path = append(path, "*")
	} else if file.Get(path...) == nil {
		file = holder(configs, "permission")
	}
	if file.Get(path...) != nil || last.place == "permissions" {
		return file, nil
	}
	return file, path
}

func (s *Setup) planAsking(configs []configFile) (changes []change, err error) {
	for _, t := range tools() {
		file, path := askingMember(configs, t)
		if path == nil {
			continue
		}
		if err := writable(file.path); err != nil {
			return nil, err
		}
		what := fmt.Sprintf(`Add %s: "ask" to %s`, strings.Join(path, "."), s.short(file.path))
		changes = append(changes, change{what: what, apply: func(context.Context) error {
			// Before the user's patterns, so that they still win.
			return s.setMember(file.path, path, encode("ask"), path[len(path)-1] == "*")
		}})
	}
	if len(changes) > 0 {
		changes[len(changes)-1].details = []string{"OpenCode asks for nothing by default. Your own rules stay."}
	}
	return changes, nil
}

// checkAsking says where OpenCode will act without asking.
func (s *Setup) checkAsking(configs []configFile) (links []state.Link) {
	for _, t := range tools() {
		last, file := globalRule(configs, t)
		if last.action == "ask" || last.action == "deny" {
			continue
		}
		link := down(permissionsLink, "OpenCode "+t.does+" without asking", runSetupOpenCode)
		if _, path := askingMember(configs, t); path == nil && last.action != "" {
			link.Fix = fmt.Sprintf(`Your own rule %s in %s allows it. Change it to "ask".`, last.place, s.short(file.path))
			if t.name == "edit" {
				link.Health = state.Limited // Many people choose this.
			}
		}
		links = append(links, link)
	}
	for _, a := range s.agents(configs) {
		for _, t := range tools() {
			if last := lastRule(a.file.File, t, a.at...); last.action == "allow" {
				links = append(links, limited(permissionsLink, fmt.Sprintf("The agent %s %s without asking", a.name, t.does),
					fmt.Sprintf(`Its own rule %s in %s wins over the global ones. Set its permission.%s to "ask".`, last.place, s.short(a.file.path), t.name)))
			}
		}
	}
	if len(links) == 0 {
		return []state.Link{up(permissionsLink, "OpenCode asks before commands and edits")}
	}
	return links
}
