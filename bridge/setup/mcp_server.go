package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/state"
)

const serverName = "kiro-notify"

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
	return []change{{what, []string{"It runs " + s.short(s.binary) + " mcp. Comments stay, and a backup is kept."}, func(context.Context) error {
		return s.setMember(file.path, path, entry, false)
	}}}, nil
}

func (s *Setup) checkServer(configs []configFile) state.Link {
	const name = "MCP server"
	file, path := findServer(configs)
	var entry server
	_ = json.Unmarshal(file.Get(path...), &entry) // Another shape is another server.
	again := fmt.Sprintf("Remove %q from %s, and run `kirohook setup opencode`.", serverName, s.short(file.path))
	switch {
	case file.Get(path...) == nil:
		return limited(name, serverName+" is not in OpenCode's config, so agents cannot send notices", runSetupOpenCode)
	case len(entry.Command) != 2 || entry.Command[1] != "mcp":
		return limited(name, serverName+" is a server of your own, not `kirohook mcp`", again)
	}
	if _, err := os.Stat(entry.Command[0]); err != nil && filepath.IsAbs(entry.Command[0]) {
		return down(name, serverName+" runs "+entry.Command[0]+", which is gone", again)
	}
	return up(name, serverName)
}
