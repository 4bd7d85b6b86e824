package opencode

import (
	"bytes"
	_ "embed"
	"encoding/json"
)

//go:embed kiro-hook.js
var pluginSource string

//go:embed tui.js
var screenSource string

// pluginMark begins every version of the plugin. Its protocol's number follows.
const pluginMark = "// KiroHook plugin for OpenCode, protocol "

// Plugin is the content of kiro-hook.js for a bridge that listens on tunnelSocket.
func Plugin(tunnelSocket string) []byte {
	quoted, _ := json.Marshal(tunnelSocket)
	return bytes.Replace([]byte(pluginSource), []byte(`"TUNNEL_SOCKET"`), quoted, 1)
}

// ScreenPlugin is the content of kirohook/tui.js, beside kiro-hook.js. It is the
// part that runs in OpenCode 2's screens, which load only from a folder.
func ScreenPlugin() []byte { return []byte(screenSource) }

// IsOurs reports whether a file is the plugin, of this version or another.
func IsOurs(plugin []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(plugin, []byte("\uFEFF")), []byte(pluginMark))
}
