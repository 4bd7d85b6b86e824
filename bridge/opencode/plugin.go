package opencode

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"path/filepath"
	"strings"

	"kirohook/bridge/config"
)

//go:embed kiro-hook.js
var pluginSource string

//go:embed tui.js
var screenSource string

// pluginMark begins every version of the plugin. Its protocol's number follows.
const pluginMark = "// KiroHook plugin for OpenCode, protocol "

// Plugin is PluginFor a bridge whose state folder is the one that holds tunnelSocket.
func Plugin(tunnelSocket string) []byte {
	return PluginFor(config.Paths{Tunnel: tunnelSocket, State: filepath.Dir(tunnelSocket)})
}

// PluginFor is the content of kiro-hook.js for a bridge that has these paths.
func PluginFor(paths config.Paths) []byte {
	socket, _ := json.Marshal(paths.Tunnel)
	gate, _ := json.Marshal(paths.Gate())
	return []byte(strings.NewReplacer(`"TUNNEL_SOCKET"`, string(socket), `"GATE_FILE"`, string(gate)).Replace(pluginSource))
}

// ScreenPlugin is the content of kirohook/tui.js, beside kiro-hook.js. It is the
// part that runs in OpenCode 2's screens, which load only from a folder.
func ScreenPlugin() []byte { return []byte(screenSource) }

// IsOurs reports whether a file is the plugin, of this version or another.
func IsOurs(plugin []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(plugin, []byte("\uFEFF")), []byte(pluginMark))
}
