package agent

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/state"
)

const serverName = "kiro-notify"

type server struct {
	Type        string            `json:"type"`
	Command     []string          `json:"command"`
	Environment map[string]string `json:"environment,omitempty"`
}

// findServer returns where the MCP server's entry is, or where it would go.
// OpenCode 1 and 2 keep it under different paths.
func findServer(configs []configFile) (file configFile, path []string) {
	for _, path := range [][]string{{"mcp", "servers", serverName}, {"mcp", serverName}} {
		if file := configWith(configs, path...); file.Get(path...) != nil {
			return file, path
		}
	}
	return configWith(configs, "mcp"), []string{"mcp", serverName}
}

func (in *Installer) planServer(configs []configFile) ([]plan.Change, error) {
	file, path := findServer(configs)
	entry := mergepatch.Encode(server{"local", []string{in.Binary, "mcp"}, map[string]string{"XDG_STATE_HOME": filepath.Dir(in.Paths.State)}})
	have := file.Get(path...)
	ours := slices.ContainsFunc(in.Record.OpenCode, func(m mergepatch.Member) bool { return mergepatch.Equal(m.Value, have) })
	if have != nil && (!ours || mergepatch.Equal(have, entry)) {
		return nil, nil
	}
	if err := files.CheckWritable(file.path); err != nil {
		return nil, err
	}
	what := locale.Say("Add the MCP server %s to %s", serverName, in.Term.Short(file.path))
	return []plan.Change{{What: what, Details: []string{locale.Say("It runs %s mcp. Comments stay, and a backup is kept.", in.Term.Short(in.Binary))}, Apply: func(context.Context) error {
		return in.setMember(file.path, path, entry, false)
	}}}, nil
}

func (in *Installer) checkServer(configs []configFile) state.Link {
	const name = "MCP server"
	file, path := findServer(configs)
	var entry server
	_ = json.Unmarshal(file.Get(path...), &entry) // An entry of another shape is reported below as the user's own.
	again := words.DoctorServerFix.Text(serverName, in.Term.Short(file.path))
	switch {
	case file.Get(path...) == nil:
		return health.Limited(name, words.DoctorServerMissing.Text(serverName), words.DoctorRunSetupOpenCode.Text())
	case len(entry.Command) != 2 || entry.Command[1] != "mcp":
		return health.Limited(name, words.DoctorServerForeign.Text(serverName), again)
	}
	if _, err := os.Stat(entry.Command[0]); err != nil && filepath.IsAbs(entry.Command[0]) {
		return health.Down(name, words.DoctorServerGone.Text(serverName, entry.Command[0]), again)
	}
	return health.Up(name, words.Verbatim(serverName))
}
