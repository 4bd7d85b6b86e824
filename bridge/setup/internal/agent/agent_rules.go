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
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
)

// An agentScope is the place in a file where one agent's own rules may be.
type agentScope struct {
	name string
	file configFile
	at   []string
}

// agentScopes finds the enabled agents in the configs, in Markdown files, and in
// the config of the oh-my-opencode plugin. It skips a file that cannot be read,
// which OpenCode itself will report.
func (in *Installer) agentScopes(configs []configFile) (agents []agentScope) {
	for _, name := range []string{"oh-my-opencode.json", "oh-my-opencode.jsonc"} {
		if file, err := readConfig(in.configPath(name)); err == nil {
			configs = append(slices.Clip(configs), file)
		}
	}
	for _, section := range []string{"agent", "agents", "mode", "modes"} {
		for _, file := range configs {
			names, _ := file.Keys(section)
			for _, name := range names {
				agents = append(agents, agentScope{name, file, []string{section, name}})
			}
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
	return slices.DeleteFunc(agents, func(a agentScope) bool { return string(a.file.Get(append(a.at, "disable")...)) == "true" })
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
