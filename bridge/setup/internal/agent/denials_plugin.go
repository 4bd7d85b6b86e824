package agent

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
)

//go:embed denials.js
var denialsSource string

// denialsMark begins every version of the denials plugin.
const denialsMark = "// KiroHook's denials for OpenCode."

// denialsFile is the path of the plugin that restores the refusals which another
// plugin drops from the config. It is installed only where that happens.
func (in *Installer) denialsFile() string { return in.configPath("plugins", "kirohook-denials.js") }

// installedDenials returns the denials plugin as it is installed, or nil. Taken
// says that a file of the user's has its name.
func (in *Installer) installedDenials() (plugin []byte, taken bool) {
	have, _ := config.ReadFile(in.denialsFile())
	if bytes.HasPrefix(bytes.TrimPrefix(have, []byte("\ufeff")), []byte(denialsMark)) {
		return have, false
	}
	return nil, files.Exists(in.denialsFile())
}

// denialsPlugin returns the plugin that restores these denials.
func denialsPlugin(denials []denial) []byte {
	byAgent := map[string]map[string]json.RawMessage{}
	for _, d := range denials {
		if byAgent[d.agent.Name] == nil {
			byAgent[d.agent.Name] = map[string]json.RawMessage{}
		}
		byAgent[d.agent.Name][d.tool.name] = patternsJSON(d.rules())
	}
	return []byte(strings.Replace(denialsSource, "denials = {}", "denials = "+string(mergepatch.Encode(byAgent)), 1))
}

// planDenialsPlugin returns the change that makes the installed plugin equal to
// this one. A nil plugin removes it.
func (in *Installer) planDenialsPlugin(plugin []byte) ([]plan.Change, error) {
	path := in.denialsFile()
	switch have, _ := in.installedDenials(); {
	case bytes.Equal(have, plugin):
		return nil, nil
	case plugin == nil:
		return []plan.Change{{What: locale.Say("Remove %s", in.Term.Short(path)), Apply: func(context.Context) error { return files.Remove(path) }}}, nil
	}
	return []plan.Change{{
		What:    locale.Say("Install the plugin %s", in.Term.Short(path)),
		Details: []string{locale.Say("Another plugin drops such refusals from the config, and this one puts them back.")},
		Apply:   func(context.Context) error { return in.Record.WriteFile(path, plugin, 0o644) },
	}}, files.CheckWritable(path)
}
