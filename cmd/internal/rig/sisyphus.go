package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"kirohook/cmd/internal/faketelegram"
)

// OhMyOpenCode is the pinned version of the plugin that brings the agent Sisyphus.
const OhMyOpenCode = "4.19.4"

// UseOhMyOpenCode adds the real oh-my-opencode to what ConfigureOpenCode wrote. It runs
// offline, has its own edit tool on, and uses the model script/m for every agent.
func (h *Home) UseOhMyOpenCode() {
	h.t.Helper()
	entry := filepath.Join(Tool("oh-my-opencode-"+OhMyOpenCode), "node_modules", "oh-my-opencode", "dist", "index.js")
	if _, err := os.Stat(entry); err != nil {
		h.t.Fatalf("oh-my-opencode %s is missing; make test fetches it: %v", OhMyOpenCode, err)
	}
	config, err := os.ReadFile(h.Path(OpenCodeConfig))
	must(h.t, err)
	h.Write(OpenCodeConfig, strings.Replace(string(config), "{", fmt.Sprintf("{\n  \"plugin\": [%q],", "file://"+entry), 1))

	scripted := func(names string) map[string]any {
		all := map[string]any{}
		for name := range strings.FieldsSeq(names) {
			all[name] = map[string]string{"model": "script/m"}
		}
		return all
	}
	settings, err := json.Marshal(map[string]any{
		"telemetry": false, "auto_update": false, "hashline_edit": true,
		"disabled_mcps": strings.Fields("websearch context7 grep_app lsp codegraph"),
		"disabled_hooks": strings.Fields(`auto-update-checker codegraph-bootstrap ast-grep-sg-provision comment-checker
			session-notification startup-toast`),
		"codegraph":          map[string]bool{"enabled": false, "auto_init": false, "auto_provision": false, "daemon": false},
		"model_capabilities": map[string]bool{"enabled": false, "auto_refresh_on_start": false},
		"agents":             scripted("sisyphus hephaestus sisyphus-junior prometheus metis momus oracle librarian explore multimodal-looker atlas"),
		"categories":         scripted("quick deep ultrabrain artistry visual-engineering unspecified-low unspecified-high writing"),
	})
	must(h.t, err)
	h.Write(".config/opencode/oh-my-opencode.json", string(settings))

	h.Setenv("OMO_DISABLE_POSTHOG", "1")
	h.Setenv("OMO_SEND_ANONYMOUS_TELEMETRY", "0")
	// With these it ends no process of the user's, and reaches none of their tmux servers.
	h.Setenv("OMO_DISABLE_PROCESS_CLEANUP", "1")
	must(h.t, os.MkdirAll(h.Path("tmp"), 0o700))
	h.Setenv("TMPDIR", h.Path("tmp"))
	h.Setenv("TMUX_TMPDIR", h.Path("tmp"))
}

// Sisyphus is a desk with a bot of its own, a bridge, and an OpenCode with oh-my-opencode in the project "shop".
type Sisyphus struct {
	*Desk
	// Screen is OpenCode's pane, and Served is the bridge's. A test that ends the bridge starts another, and sets Served.
	Screen, Served *Pane
}

var sharedSisyphus struct {
	lasting
	*Sisyphus
}

// SharedSisyphus is the test binary's one Sisyphus, since each takes long to start. Tests that
// share it must not run in parallel, and TestMain must call StopShared.
func SharedSisyphus(t T) *Sisyphus {
	t.Helper()
	owner := &sharedSisyphus.lasting
	owner.T = t
	if sharedSisyphus.Sisyphus == nil {
		s := &Sisyphus{Desk: NewDesk(owner)}
		s.UseOhMyOpenCode()
		s.UseBot(faketelegram.Owner)
		s.Served = s.Serve()
		s.Screen = s.OpenCode(OpenCode1, "shop")
		s.Connected(1)
		sharedSisyphus.Sisyphus = s
	}
	sharedSisyphus.logOnFailure(t)
	return sharedSisyphus.Sisyphus
}
