package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

// GatewayConfig is where a gateway's config is, relative to its HOME.
const GatewayConfig = ".openclaw/openclaw.json"

// stockConfig listens to the owner's private chat, Group, OtherGroup and
// Forum, where it wants a mention. It loads only Telegram's plugin, to start sooner.
func stockConfig(home *Home, port int, telegramURL, modelURL string) string {
	return fmt.Sprintf(`{
  "gateway": {"mode": "local", "bind": "loopback", "port": %d, "auth": {"mode": "token", "token": "operator-token"}},
  "update": {"checkOnStart": false},
  "discovery": {"mdns": {"mode": "off"}},
  "logging": {"file": %q},
  "plugins": {"allow": ["telegram"], "slots": {"memory": "none"}},
  "hooks": {"enabled": true, "token": %q, "path": "/hooks"},
  "models": {"catalogRefresh": {"enabled": false}, "providers": {"script": {
    "baseUrl": %q, "apiKey": "x", "api": "openai-completions", "models": [{"id": "m", "name": "m"}]}}},
  "agents": {"defaults": {"model": {"primary": "script/m"}, "heartbeat": {"every": "0m"}}},
  "channels": {"telegram": {
    "enabled": true, "botToken": %q, "apiRoot": %q, "dmPolicy": "allowlist", "allowFrom": ["%d"],
    "groupPolicy": "open", "groups": {"%d": {}, "%d": {}, "%d": {}}}}
}
`, port, home.Path("openclaw.log"), HookToken, modelURL, faketelegram.Token, telegramURL, faketelegram.Owner, faketelegram.Group, faketelegram.OtherGroup, faketelegram.Forum)
}

// Install puts in the plugin and the hook as set-up does, but without the
// seconds that OpenClaw's own writer takes. The plugin claims the first chat,
// and the others are made ready for a bridge that names them.
func (g *Gateway) Install(chats ...state.Address) {
	g.t.Helper()
	must(g.t, os.CopyFS(g.Home.Path(".openclaw/extensions/kirohook"), openclaw.Plugin()))
	must(g.t, os.CopyFS(g.Home.Path(".openclaw/hooks/kirohook"), openclaw.Hook()))
	g.configure(func(config map[string]any) {
		merge(config, openclaw.ConfigPatch(config, openclaw.Options{}))
		for _, chat := range slices.Backward(chats) {
			merge(config, openclaw.ConfigPatch(config, openclaw.Options{Chat: chat}))
		}
	})
}

// Patch merges JSON into the gateway's config. A null removes a key.
func (g *Gateway) Patch(text string) {
	g.t.Helper()
	var patch map[string]any
	must(g.t, json.Unmarshal([]byte(text), &patch))
	g.configure(func(config map[string]any) { merge(config, patch) })
}

// configure changes the gateway's config, which a running one reloads.
func (g *Gateway) configure(change func(config map[string]any)) {
	g.t.Helper()
	path := g.Home.Path(GatewayConfig)
	data, err := os.ReadFile(path)
	must(g.t, err)
	var config map[string]any
	must(g.t, json.Unmarshal(data, &config))
	change(config)
	data, err = json.MarshalIndent(config, "", "  ")
	must(g.t, err)
	must(g.t, os.WriteFile(path+".new", data, 0o600))
	must(g.t, os.Rename(path+".new", path))
}

func merge(config, patch map[string]any) {
	for key, value := range patch {
		old, oldIsObject := config[key].(map[string]any)
		if inner, ok := value.(map[string]any); ok && oldIsObject {
			merge(old, inner)
		} else if config[key] = value; value == nil {
			delete(config, key)
		}
	}
}
