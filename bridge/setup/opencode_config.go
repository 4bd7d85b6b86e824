package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/state"
)

const (
	serverName = "kiro-notify"
	// OpenCode writes this into any config that lacks it.
	blankConfig = "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n"
)

// A configFile is one of OpenCode's.
type configFile struct {
	path string
	*jsonc.File
}

func readConfig(path string) (configFile, error) {
	data, err := config.ReadFile(path)
	if err != nil {
		return configFile{}, err
	} else if data == nil {
		data = []byte(blankConfig)
	}
	file, err := jsonc.Parse(data)
	if err != nil {
		return configFile{}, fmt.Errorf("%s %w. The file was left alone", path, err)
	}
	return configFile{path, file}, nil
}

// readConfigs reads the global configs in OpenCode's order, where a later one
// wins. With none, it gives the one that set-up would make.
func (s *Setup) readConfigs() (configs []configFile, err error) {
	paths := []string{s.openCodePath("config.json"), s.openCodePath("opencode.json"), s.openCodePath("opencode.jsonc")}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
	if len(paths) == 0 {
		paths = []string{s.openCodePath("opencode.json")}
	}
	for _, path := range paths {
		file, err := readConfig(path)
		if err != nil {
			return nil, err
		}
		configs = append(configs, file)
	}
	return configs, nil
}

// holder is the last config that has a member, or else the last one.
func holder(configs []configFile, path ...string) configFile {
	for _, file := range slices.Backward(configs) {
		if file.Get(path...) != nil {
			return file
		}
	}
	return configs[len(configs)-1]
}

// setMember reads the file again, since OpenCode or the person may have saved
// it while the question stood.
func (s *Setup) setMember(name string, path []string, value json.RawMessage, first bool) error {
	file, err := readConfig(name)
	if err != nil {
		return err
	}
	set := func(path []string, value json.RawMessage) error {
		was := file.Get(path...)
		if err := file.Set(path, value, first); err != nil {
			return fmt.Errorf("%s %w. The file was left alone", name, err)
		}
		s.record.OpenCode = remember(s.record.OpenCode, member{name, path, value, was})
		return nil
	}
	for depth := 1; depth < len(path) && err == nil; depth++ {
		switch parent := file.Get(path[:depth]...); {
		case parent == nil:
			err = set(path[:depth], json.RawMessage("{}"))
		case parent[0] == '"' && path[depth-1] == "permission":
			// A lone action is short for a rule on everything.
			err = set(path[:depth], encode(map[string]any{"*": parent}))
		}
	}
	if err != nil {
		return err
	}
	if err := set(path, value); err != nil {
		return err
	}
	if err := s.backUp(name); err != nil {
		return err
	}
	if err := s.writeRecord(); err != nil {
		return err
	}
	return s.put(name, file.Bytes(), 0)
}

type server struct {
	Type        string            `json:"type"`
	Command     []string          `json:"command"`
	Environment map[string]string `json:"environment,omitempty"`
}

// findServer returns the MCP server's entry, in either version's place.
func findServer(configs []configFile) (file configFile, path []string) {
	for _, path := range [][]string{{"mcp", "servers", serverName}, {"mcp", serverName}} {
		if file := holder(configs, path...); file.Get(path...) != nil {
			return file, path
		}
	}
	return holder(configs, "mcp"), []string{"mcp", serverName}
}

func (s *Setup) planServer(configs []configFile) ([]change, error) {
	file, path := findServer(configs)
	entry := encode(server{"local", []string{s.binary, "mcp"}, map[string]string{"XDG_STATE_HOME": filepath.Dir(s.opts.Paths.State)}})
	have := file.Get(path...)
	ours := slices.ContainsFunc(s.record.OpenCode, func(m member) bool { return sameJSON(m.Value, have) })
	if have != nil && (!ours || sameJSON(have, entry)) {
		return nil, nil
	}
	if err := writable(file.path); err != nil {
		return nil, err
	}
	what := "Add the MCP server " + serverName + " to " + s.short(file.path)
	return []change{{what, []string{"It runs " + s.short(s.binary) + " mcp. " + keptNote}, func(context.Context) error {
		return s.setMember(file.path, path, entry, false)
	}}}, nil
}

const keptNote = "Comments stay, and a backup is kept."

// checkEntries looks at the MCP server, and for the plugin under a wrong name.
func (s *Setup) checkEntries(configs []configFile) (links []state.Link) {
	for _, file := range configs {
		var plugins []any
		_ = json.Unmarshal(file.Get("plugin"), &plugins) // Anything but a list has no such entry.
		for _, entry := range plugins {
			if pair, ok := entry.([]any); ok && len(pair) > 0 {
				entry = pair[0]
			}
			if name, _ := entry.(string); name == "kiro-hook" || strings.HasPrefix(name, "kiro-hook@") {
				links = append(links, limited("OpenCode config", s.short(file.path)+` lists "kiro-hook" under "plugin", which installs an npm package of that name and is not KiroHook`,
					"Remove that entry. A file in plugins/ loads by itself."))
			}
		}
	}
	const name = "MCP server"
	file, path := findServer(configs)
	var entry server
	_ = json.Unmarshal(file.Get(path...), &entry) // Another shape is another server.
	again := fmt.Sprintf("Remove %q from %s, and run `kirohook setup opencode`.", serverName, s.short(file.path))
	switch {
	case file.Get(path...) == nil:
		return append(links, limited(name, serverName+" is not in OpenCode's config, so agents cannot send notices", runSetupOpenCode))
	case len(entry.Command) != 2 || entry.Command[1] != "mcp":
		return append(links, limited(name, serverName+" is a server of your own, not `kirohook mcp`", again))
	}
	if _, err := os.Stat(entry.Command[0]); err != nil && filepath.IsAbs(entry.Command[0]) {
		return append(links, down(name, serverName+" runs "+entry.Command[0]+", which is gone", again))
	}
	return append(links, up(name, serverName))
}
