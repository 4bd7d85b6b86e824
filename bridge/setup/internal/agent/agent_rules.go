package agent

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
)

// An agentScope is the place in a file where one agent's own rules may be.
type agentScope struct {
	name string
	file configFile
	at   []string
}

func (a agentScope) disabled() bool {
	return string(a.file.Get(append(slices.Clip(a.at), "disable")...)) == "true"
}

// ownRules returns the rules that the files give to one agent.
func ownRules(scopes []agentScope, name string) (rules []writtenRule) {
	for _, scope := range scopes {
		if scope.name == name {
			rules = append(rules, writtenRules(scope.file, scope.at...)...)
		}
	}
	return rules
}

// ohMyAgentSettings returns the file in which oh-my-opencode keeps its settings,
// and the path of the agents in it. At its first start it moves them from
// OpenCode's folder to ~/.omo.
func (in *Installer) ohMyAgentSettings() (file string, section []string, found bool) {
	for _, name := range []string{"omo.jsonc", "omo.json"} {
		if file := filepath.Join(in.Home, ".omo", name); files.Exists(file) {
			return file, []string{"[opencode]", "agents"}, true
		}
	}
	for _, name := range []string{"oh-my-openagent.jsonc", "oh-my-openagent.json", "oh-my-opencode.jsonc", "oh-my-opencode.json"} {
		if file := in.configPath(name); files.Exists(file) {
			return file, []string{"agents"}, true
		}
	}
	return "", nil, false
}

// ohMyAgentKey returns the key in oh-my-opencode's settings for a name such as
// "Prometheus - Plan Builder".
func ohMyAgentKey(name string) string {
	key, _, _ := strings.Cut(name, " ")
	return strings.ToLower(key)
}

// agentScopes finds the agents in the configs, in Markdown files, and in the
// settings of oh-my-opencode. It skips a file that cannot be read, which OpenCode
// itself will report.
func (in *Installer) agentScopes(configs []configFile) (agents []agentScope) {
	add := func(file configFile, section ...string) {
		names, _ := file.Keys(section...)
		for _, name := range names {
			agents = append(agents, agentScope{name, file, append(slices.Clip(section), name)})
		}
	}
	for _, section := range []string{"agent", "agents", "mode", "modes"} {
		for _, file := range configs {
			add(file, section)
		}
		folder := in.configPath(section)
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
			if path := filepath.Join(folder, name); filepath.Ext(name) == ".md" {
				data, _ := config.ReadFile(path)
				if file, err := jsonc.Parse(frontMatter(data)); err == nil {
					agents = append(agents, agentScope{name: strings.TrimSuffix(name, ".md"), file: configFile{path, file}})
				}
			}
			return nil
		})
	}
	if path, section, found := in.ohMyAgentSettings(); found {
		if file, err := readConfig(path); err == nil {
			add(file, section...)
		}
	}
	return agents
}

// frontMatter returns the rules at the head of a Markdown file as JSON, in their
// order.
func frontMatter(markdown []byte) []byte {
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(string(markdown), "\ufeff"), "\r\n", "\n"), "\n")
	if strings.TrimSpace(lines[0]) != "---" {
		return nil
	}
	// Only the keys that matter are parsed: OpenCode forgives a description
	// with a colon in it, which YAML does not.
	var kept bytes.Buffer
	keep := false
	for _, line := range lines[1:] {
		if strings.TrimSpace(line) == "---" {
			break
		}
		if line != "" && !strings.ContainsAny(line[:1], " \t#-") {
			key, _, _ := strings.Cut(line, ":")
			keep = slices.Contains([]string{"permission", "permissions", "tools", "disable"}, strings.Trim(key, ` "'`))
		}
		if keep {
			kept.WriteString(line + "\n")
		}
	}
	var document yaml.Node
	if yaml.Unmarshal(kept.Bytes(), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	return []byte(asJSON(document.Content[0]))
}

func asJSON(node *yaml.Node) string {
	var parts []string
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode {
			parts = append(parts, asJSON(child))
		} else if i%2 == 1 {
			parts = append(parts, string(mergepatch.Encode(node.Content[i-1].Value))+":"+asJSON(child))
		}
	}
	switch {
	case node.Kind == yaml.MappingNode:
		return "{" + strings.Join(parts, ",") + "}"
	case node.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ",") + "]"
	case node.ShortTag() == "!!bool":
		return string(mergepatch.Encode(strings.EqualFold(node.Value, "true")))
	}
	return string(mergepatch.Encode(node.Value))
}
